package dev.sluice.nodes.control;

import dev.sluice.api.FlowException;
import dev.sluice.api.LogLevel;
import dev.sluice.api.Message;
import dev.sluice.api.node.Backoff;
import dev.sluice.api.node.Delivery;
import dev.sluice.api.node.Nesting;
import dev.sluice.api.node.Outcome;
import dev.sluice.api.option.Body;
import dev.sluice.api.rows.Rows;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** One message's way through a {@link Retry}. */
final class Attempts {

  private final Retry options;
  private final Message original;
  private final Delivery delivery;
  private final Deadline deadline;
  private int made;

  Attempts(Retry options, Message original, Delivery delivery) {
    this.options = options;
    this.original = original;
    this.delivery = delivery;
    this.deadline = new Deadline("timeout", options.timeout());
  }

  void next() {
    Message copy = original.copy().set("attempt", (long) ++made);
    Object given = copy.payload();
    deadline
        .or(new Deadline("attemptTimeout", options.attemptTimeout()))
        .enter(delivery, options.steps(), Nesting.GUARDED, copy, outcome -> ended(outcome, given));
  }

  private void ended(Outcome outcome, @Nullable Object given) {
    FlowException error = outcome.error();
    if (error == null) {
      closeIfRows(original.payload());
      Outcomes.passOn(outcome, delivery);
      return;
    }
    closeIfRows(given);
    Duration pause =
        new Backoff(options.delay(), options.backoff(), options.maxDelay()).after(made);
    if (delivery.hasFailed()) {
      delivery.fail(error);
    } else if (made == options.attempts() || deadline.isWithin(pause)) {
      giveUp(error);
    } else {
      delivery.log(
          LogLevel.WARN,
          "Attempt " + made + " of " + options.attempts() + " failed: " + error.reason());
      delivery.after(pause, this::next);
    }
  }

  private void giveUp(FlowException error) {
    Body handler = options.onError();
    if (handler == null) {
      delivery.fail(error);
      return;
    }
    closeIfRows(original.payload());
    Outcomes.handle(error, handler, original.set("attempt", (long) made), delivery);
  }

  private static void closeIfRows(@Nullable Object payload) {
    if (payload instanceof Rows unneeded) {
      unneeded.close();
    }
  }
}
