package dev.sluice.api.node;

import dev.sluice.api.Message;
import dev.sluice.api.option.Body;
import dev.sluice.api.rows.Rows;
import dev.sluice.api.value.Values;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Runs nested steps for one element after another, each as a scope, and counts how they end. */
public final class Iterations {
  private final Delivery delivery;
  private final Body steps;
  private final @Nullable Body onError;
  private final boolean commitsEach;
  private Consumer<@Nullable Object> undone = element -> {};
  private long total;
  private long failed;

  /**
   * Prepares a loop.
   *
   * @param onError runs after an iteration has failed; without it, that fails the delivery
   * @param commitsEach whether each iteration has a transaction of its own
   */
  public Iterations(Delivery delivery, Body steps, @Nullable Body onError, boolean commitsEach) {
    this.delivery = delivery;
    this.steps = steps;
    this.onError = onError;
    this.commitsEach = commitsEach;
  }

  /** Has the listener told of each element that has failed, before {@code onError} runs. */
  public void whenUndone(Consumer<@Nullable Object> listener) {
    undone = listener;
  }

  /**
   * Starts an iteration.
   *
   * @param messageFor makes the message that carries an element
   * @param then called when it has ended, unless it has failed the delivery
   */
  public void begin(
      @Nullable Object element, Function<@Nullable Object, Message> messageFor, Runnable then) {
    total++;
    Body handler = onError;
    if (handler == null) {
      delivery.iterate(
          steps,
          nesting(Nesting.JOINED),
          messageFor.apply(element),
          outcome -> end(outcome, saysFailed(outcome), then));
      return;
    }
    delivery.iterate(
        steps,
        nesting(Nesting.GUARDED),
        messageFor.apply(Values.copy(element)),
        outcome -> {
          if (outcome.error() == null) {
            if (element instanceof Rows unneeded) {
              unneeded.close();
            }
            end(outcome, saysFailed(outcome), then);
            return;
          }
          undone.accept(element);
          Message report =
              messageFor
                  .apply(element)
                  .set("element", element)
                  .setPayload(Outcome.errorPayload(outcome.error(), delivery));
          delivery.iterate(
              handler, nesting(Nesting.JOINED), report, handled -> end(handled, true, then));
        });
  }

  private Nesting nesting(Nesting inSharedTransaction) {
    return commitsEach ? Nesting.SEPARATE : inSharedTransaction;
  }

  private static boolean saysFailed(Outcome outcome) {
    Object payload = outcome.result() == null ? null : outcome.result().payload();
    return payload instanceof Map<?, ?> answer && Boolean.FALSE.equals(answer.get("success"));
  }

  private void end(Outcome outcome, boolean countsAsFailed, Runnable then) {
    if (outcome.error() != null) {
      delivery.fail(outcome.error());
      return;
    }
    failed += countsAsFailed ? 1 : 0;
    then.run();
  }

  /** The payload {@code {total, success, failed}}. */
  public Map<String, Object> summary() {
    Map<String, Object> summary = new LinkedHashMap<>();
    summary.put("total", total);
    summary.put("success", total - failed);
    summary.put("failed", failed);
    return summary;
  }
}
