package dev.sluice.engine.run;

import dev.sluice.api.FlowException;
import dev.sluice.api.LogLevel;
import dev.sluice.api.cluster.Crew;
import dev.sluice.api.cluster.Distributor;
import dev.sluice.api.cluster.TimePlan;
import dev.sluice.api.node.Timer;
import dev.sluice.engine.orders.Cluster;
import dev.sluice.engine.orders.NotNow;
import dev.sluice.engine.orders.Order;
import dev.sluice.engine.orders.Task;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Consumer;

/** Sends the orders of one shared trigger, and performs those that reach it. */
final class NodeCrew implements Crew {
  private final LiveNode node;
  private final Cluster cluster;
  private final Set<CompletableFuture<?>> unanswered = new HashSet<>();

  NodeCrew(LiveNode node, Cluster cluster) {
    this.node = node;
    this.cluster = cluster;
  }

  private Order order(Order.Kind kind, Map<String, Object> ticket) {
    return new Order(kind, node.flow().name(), node.id(), ticket);
  }

  @Override
  public Timer sendBatch(
      Map<String, Object> ticket,
      Consumer<Map<String, Object>> done,
      Consumer<FlowException> failed) {
    return send(order(Order.Kind.BATCH, ticket), done, failed);
  }

  @Override
  public void sendTick(Map<String, Object> ticket) {
    var unused = send(order(Order.Kind.TICK, ticket), answer -> {}, this::warn);
  }

  private void warn(FlowException error) {
    node.services().log(LogLevel.WARN, error.reason());
  }

  private Timer send(
      Order order, Consumer<Map<String, Object>> done, Consumer<FlowException> failed) {
    Executor workers = node.file().engine().workers();
    CompletableFuture<Task> sent =
        CompletableFuture.supplyAsync(() -> cluster.dispatch(order), workers);
    var unused =
        sent.thenCompose(Task::answer)
            .whenComplete(
                (answer, error) ->
                    node.services()
                        .execute(
                            error == null
                                ? () -> done.accept(answer)
                                : () -> failed.accept(Task.reasonOf(error))));
    return () -> {
      var unusedStop = sent.thenAcceptAsync(task -> task.stop().run(), workers);
    };
  }

  @Override
  public void schedule(TimePlan plan) {
    cluster.schedule(order(Order.Kind.TICK, Map.of()), plan);
  }

  @Override
  public void unschedule() {
    Order tick = order(Order.Kind.TICK, Map.of());
    node.services()
        .blocking(
            () -> {
              cluster.unschedule(tick);
              return true;
            },
            removed -> {},
            this::warn);
  }

  /** Gives a ticket to the receiver. Returns what tells it to begin nothing more. */
  Timer perform(Map<String, Object> ticket, CompletableFuture<Map<String, Object>> answer) {
    if (!(node.receiver() instanceof Distributor distributor)) {
      throw new NotNow(node.startFault().orElse("The trigger has stopped."));
    }
    unanswered.removeIf(CompletableFuture::isDone);
    unanswered.add(answer);
    return distributor.perform(ticket, new Answer(answer));
  }

  void nodeStopped() {
    unanswered.forEach(answer -> answer.completeExceptionally(new NotNow("The flow was stopped.")));
  }

  private record Answer(CompletableFuture<Map<String, Object>> future)
      implements Distributor.Reply {
    @Override
    public void done(Map<String, Object> answer) {
      future.complete(answer);
    }

    @Override
    public void failed(FlowException error) {
      future.completeExceptionally(error);
    }

    @Override
    public void later(FlowException reason) {
      future.completeExceptionally(new NotNow(reason.reason()));
    }
  }
}
