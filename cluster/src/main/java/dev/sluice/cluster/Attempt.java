package dev.sluice.cluster;

import dev.sluice.api.cluster.TimePlan;
import dev.sluice.api.value.Json;
import dev.sluice.engine.orders.Order;
import dev.sluice.engine.orders.Task;
import io.grpc.StatusRuntimeException;
import io.temporal.activity.ManualActivityCompletionClient;
import io.temporal.client.ActivityCompletionException;
import io.temporal.client.ActivityNotExistsException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;

/** Follows an order that this process performs: sends its heartbeats, and then its answer. */
final class Attempt {
  /** A recall is heard only in the answer to a heartbeat. */
  private static final int HEARTBEATS_PER_SILENCE = 8;

  /**
   * After a longer outage Temporal may have dropped ticks, which a leader makes up as it begins.
   */
  private static final Duration LONGEST_OUTAGE = TimePlan.GRACE.dividedBy(2);

  private final Order.Kind kind;
  private final Task task;
  private final Failures failures;
  private final ManualActivityCompletionClient temporal;
  private final long betweenHeartbeatsMillis;
  private boolean recalled;
  private boolean unheard;
  private long lastHeardNanos = System.nanoTime();

  Attempt(
      Consignment consignment,
      Task task,
      Failures failures,
      ManualActivityCompletionClient temporal) {
    this.kind = consignment.kind();
    this.failures = failures;
    this.task = task;
    this.temporal = temporal;
    this.betweenHeartbeatsMillis = consignment.silenceMillis() / HEARTBEATS_PER_SILENCE;
  }

  /** Returns when the task has ended. */
  void follow() {
    while (!task.answer().isDone()) {
      boolean ended =
          task.answer()
              .handle((answer, error) -> true)
              .completeOnTimeout(false, betweenHeartbeatsMillis, TimeUnit.MILLISECONDS)
              .join();
      if (!ended) {
        sendHeartbeat();
      }
    }
    try {
      sendAnswer();
    } catch (ActivityCompletionException lost) {
      // Temporal has the order performed again, and that attempt finds it done.
    }
  }

  private void sendHeartbeat() {
    try {
      temporal.recordHeartbeat(null);
      if (unheard && System.nanoTime() - lastHeardNanos > LONGEST_OUTAGE.toNanos()) {
        stepDown();
      }
      unheard = false;
      lastHeardNanos = System.nanoTime();
    } catch (ActivityCompletionException e) {
      unheard = true;
      if (!recalled && isRecall(e)) {
        recalled = true;
        task.stop().run();
      }
    }
  }

  /** Otherwise the work goes on, and its claims keep the next attempt waiting. */
  private boolean isRecall(ActivityCompletionException refusal) {
    if (refusal instanceof ActivityNotExistsException) {
      // It was taken for lost. A range that stopped now would have to begin again.
      return kind != Order.Kind.RANGE;
    }
    return !(refusal.getCause() instanceof StatusRuntimeException);
  }

  private void sendAnswer() {
    Map<String, Object> answer;
    try {
      answer = task.answer().join();
    } catch (CompletionException e) {
      temporal.fail(failures.pack(Task.reasonOf(e)));
      return;
    }
    temporal.complete(Json.write(answer));
  }

  /** Ends it if it leads a flow. */
  void stepDown() {
    if (kind == Order.Kind.LEAD) {
      task.stop().run();
    }
  }
}
