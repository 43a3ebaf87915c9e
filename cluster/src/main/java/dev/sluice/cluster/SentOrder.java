package dev.sluice.cluster;

import dev.sluice.api.Daemons;
import dev.sluice.engine.orders.NotNow;
import dev.sluice.engine.orders.Order;
import dev.sluice.engine.orders.Task;
import io.temporal.client.WorkflowFailedException;
import io.temporal.client.WorkflowNotFoundException;
import io.temporal.client.WorkflowStub;
import io.temporal.failure.ActivityFailure;
import io.temporal.failure.TimeoutFailure;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** An order as its sender follows it. That outlasts an outage of Temporal, as the order does. */
final class SentOrder {
  private final TemporalCluster cluster;
  private final Order order;
  private final CompletableFuture<Map<String, Object>> answer = new CompletableFuture<>();
  private volatile WorkflowStub workflow;
  private volatile boolean recalled;

  private SentOrder(TemporalCluster cluster, Order order) {
    this.cluster = cluster;
    this.order = order;
    this.workflow = cluster.start(order);
  }

  /** Blocks until Temporal has it. */
  static Task send(TemporalCluster cluster, Order order) {
    SentOrder sent = new SentOrder(cluster, order);
    Daemons.start("sluice-answer", sent::follow);
    return new Task(sent.answer, sent::recall);
  }

  private void follow() {
    while (!answer.isDone() && !cluster.isClosed()) {
      cluster.keepTrying(this::await, cluster::isClosed);
    }
    answer.completeExceptionally(new NotNow("The process has left its cluster."));
  }

  private void await() {
    try {
      answer.complete(Consignment.fieldsOf(workflow.getResult(String.class)));
    } catch (WorkflowFailedException | WorkflowNotFoundException e) {
      boolean lapsed =
          e.getCause() instanceof ActivityFailure activity
              && activity.getCause() instanceof TimeoutFailure;
      if (lapsed && !recalled && Lane.of(order.kind()) != Lane.RUNS) {
        sendAgain();
      } else {
        answer.completeExceptionally(cluster.failures().unpack(e));
      }
    }
  }

  /** All slots were taken, or its file has a new version while its sender goes on. */
  private void sendAgain() {
    try {
      workflow = cluster.start(order);
    } catch (NotNow fileIsGone) {
      answer.completeExceptionally(fileIsGone);
    }
    if (recalled) {
      recall();
    }
  }

  private void recall() {
    recalled = true;
    Daemons.start("sluice-recall", () -> cluster.keepTrying(this::cancel, answer::isDone));
  }

  private void cancel() {
    try {
      workflow.cancel();
    } catch (WorkflowNotFoundException ended) {
      // Its answer is on the way.
    }
  }
}
