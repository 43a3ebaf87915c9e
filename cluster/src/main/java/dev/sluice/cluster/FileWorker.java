package dev.sluice.cluster;

import dev.sluice.api.Daemons;
import dev.sluice.api.LogLevel;
import dev.sluice.engine.orders.Cluster;
import dev.sluice.engine.orders.NotNow;
import dev.sluice.engine.orders.Order;
import dev.sluice.engine.orders.Task;
import dev.sluice.engine.run.RangeWorker;
import io.temporal.activity.Activity;
import io.temporal.client.WorkflowFailedException;
import io.temporal.client.WorkflowNotFoundException;
import io.temporal.client.WorkflowStub;
import io.temporal.worker.WorkerFactory;
import io.temporal.worker.WorkerOptions;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Takes the orders for one version of a flow file, and offers to lead its flows. */
final class FileWorker implements OrderActivity {
  /** Leaders, jobs and ticks mostly wait, and are as many as the flows make them. */
  private static final int MOST_RUNS = 100_000;

  private static final Duration BETWEEN_OFFERS = Duration.ofMillis(250);

  private final TemporalCluster cluster;
  private final Cluster.ServedFile file;
  private final WorkerFactory factory;
  private final Set<Attempt> attempts = ConcurrentHashMap.newKeySet();
  private final ExecutorService candidate =
      Executors.newSingleThreadExecutor(Daemons.named("sluice-candidate"));
  private volatile boolean retired;

  FileWorker(TemporalCluster cluster, Cluster.ServedFile file) {
    this.cluster = cluster;
    this.file = file;
    this.factory = WorkerFactory.newInstance(cluster.client());
    for (Lane lane : Lane.values()) {
      WorkerOptions options =
          WorkerOptions.newBuilder()
              .setMaxConcurrentActivityExecutionSize(slotsOf(lane))
              // With one each, the processes take turns.
              .setMaxConcurrentActivityTaskPollers(1)
              .build();
      factory.newWorker(lane.queueOf(queue()), options).registerActivitiesImplementations(this);
    }
  }

  private int slotsOf(Lane lane) {
    return switch (lane) {
      case RUNS -> MOST_RUNS;
      case BATCHES -> cluster.temporal().slots();
      case RANGES -> RangeWorker.AT_ONCE;
    };
  }

  Cluster.ServedFile file() {
    return file;
  }

  String queue() {
    return cluster.member().name() + "/" + file.name() + "@" + file.version();
  }

  void start() {
    candidate.execute(
        () -> {
          cluster.keepTrying(() -> startPolling(), () -> retired);
          if (!file.listening().isEmpty()) {
            offerToLead();
          }
        });
  }

  private void startPolling() {
    if (!retired) {
      factory.start();
    }
  }

  /**
   * Each file has one workflow that keeps it led. That ends when no process has its version, and
   * the first to start it again decides the next.
   */
  private void offerToLead() {
    Order lead = Order.toLead(file.listening());
    while (!retired) {
      cluster.keepTrying(() -> awaitEnd(cluster.start(lead, this)), () -> retired);
      LockSupport.parkNanos(BETWEEN_OFFERS.toNanos());
    }
  }

  private void awaitEnd(WorkflowStub workflow) {
    try {
      Object version = workflow.describe().getMemo(TemporalCluster.VERSION, String.class);
      if (!file.version().equals(version)) {
        cluster.log(
            LogLevel.INFO,
            "The cluster runs another version of %s. This one takes over once no process has that."
                .formatted(file.name()));
      }
      var unused = workflow.getResult(String.class);
    } catch (WorkflowFailedException | WorkflowNotFoundException ended) {
      // That is what was waited for.
    }
  }

  /** The answer follows by itself, so that an order under way outlasts this worker. */
  @Override
  public String perform(Consignment consignment, @Nullable String time) {
    Order order = consignment.open(time);
    Task task =
        retired
            ? Task.failed(new NotNow("The process no longer has this version of the flow."))
            : cluster.member().performer().dispatch(order);
    Attempt attempt =
        new Attempt(
            consignment,
            task,
            cluster.failures(),
            Activity.getExecutionContext().useLocalManualCompletion());
    attempts.add(attempt);
    cluster.follow(attempt, () -> attempts.remove(attempt));
    if (retired) {
      attempt.stepDown();
    }
    return "";
  }

  /** Takes no more orders. Those under way end as a reload or a shutdown lets their runs. */
  synchronized void retire() {
    retired = true;
    candidate.shutdownNow();
    factory.shutdown();
    attempts.forEach(Attempt::stepDown);
  }
}
