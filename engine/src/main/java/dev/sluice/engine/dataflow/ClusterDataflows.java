package dev.sluice.engine.dataflow;

import dev.sluice.api.FlowException;
import dev.sluice.api.dataflow.DataflowState;
import dev.sluice.api.dataflow.DataflowStatus;
import dev.sluice.engine.orders.Cluster;
import dev.sluice.engine.orders.NotNow;
import dev.sluice.engine.orders.Order;
import dev.sluice.engine.orders.Task;
import dev.sluice.engine.run.Engine;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;

/**
 * The part of a process in a cluster's dataflows. It leads flows and runs jobs as it is told to,
 * and follows what the other processes store of theirs.
 */
public final class ClusterDataflows {
  /** How long it may take until all processes have heard that a flow is stopped. */
  static final Duration UNTIL_ALL_KNOW = Duration.ofSeconds(1);

  private static final String START = "start";

  private final Workshop workshop;
  private final DataflowStore store;
  private final Holdings holdings;
  private final ServedDataflows served;
  private final Map<String, DataflowState> seen = new HashMap<>();

  ClusterDataflows(
      Workshop workshop, DataflowStore store, Holdings holdings, ServedDataflows served) {
    this.workshop = workshop;
    this.store = store;
    this.holdings = holdings;
    this.served = served;
  }

  /** Leaves a job that is ordered to whichever process takes it. */
  DataflowState handOver(Lifecycle lifecycle, Cluster cluster) {
    try {
      // Sent first, so that no job is stored as starting that nobody has been told of.
      Task sent = cluster.dispatch(orderFor(lifecycle.current()));
      if (sent.answer().isCompletedExceptionally()) {
        throw sent.answer().handle((answer, error) -> Task.reasonOf(error)).join();
      }
      lifecycle.amend(stored -> stored.withJob(jobOf(stored).handedOver(true)));
      return lifecycle.move(DataflowStatus.STARTING);
    } finally {
      lifecycle.release();
    }
  }

  private static Order orderFor(StoredDataflow stored) {
    return new Order(Order.Kind.JOB, stored.name(), "", Map.of(START, jobOf(stored).id()));
  }

  private static JobOrder jobOf(StoredDataflow stored) {
    return Objects.requireNonNull(stored.job());
  }

  /** Begins or resumes a job, unless it has ended or another start has taken its place. */
  public Task runJob(Order order) {
    Lifecycle lifecycle = take(order.flow());
    JobOrder wanted = lifecycle.current().job();
    if (wanted == null
        || !wanted.id().equals(order.ticket().get(START))
        || !lifecycle.current().awaitsProcess()) {
      lifecycle.release();
      return Task.done();
    }
    Job job;
    if (wanted.isHandedOver()) {
      lifecycle.amend(stored -> stored.withJob(wanted.handedOver(false)));
      job = holdings.begin(lifecycle, DataflowStatus.STARTING);
      workshop.engine().workers().execute(job::start);
    } else {
      job = served.resume(lifecycle);
    }
    return new Task(job.ended().thenApply(ClusterDataflows::answerFor), () -> {});
  }

  private static Map<String, Object> answerFor(DataflowState end) {
    if (end.status() == DataflowStatus.DISCONNECTED) {
      throw new NotNow("The job's process has ended.");
    }
    return Map.of("status", end.status().name());
  }

  private Lifecycle take(String name) {
    return holdings
        .take(name, () -> {})
        .orElseThrow(() -> new NotNow("Another process still has \"" + name + "\"."));
  }

  /** Sends the jobs again whose orders have lapsed, as when no process had their version. */
  public void resumeJobs(Cluster cluster) {
    for (StoredDataflow stored : store.all()) {
      if (stored.job() != null
          && stored.status().isActive()
          && served.isResumable(store.current(stored.name()))) {
        var unused = cluster.dispatch(orderFor(stored));
      }
    }
  }

  /** Finds the leaders that have lost their claims. Temporal may still hear from them. Blocks. */
  public void replaceLostLeaders(Cluster cluster) {
    for (StoredDataflow stored : store.all()) {
      if (stored.job() == null
          && stored.status().isActive()
          && !stored.awaitsProcess()
          && store.current(stored.name()).awaitsProcess()) {
        cluster.replaceLeader(stored.name());
      }
    }
  }

  /** Owns flows that listen, and runs the triggers that only one process may, until stopped. */
  public Task lead(Order order) {
    List<String> names = order.flowsToLead();
    List<Lifecycle> lifecycles = takeAll(names);
    // No trigger may start before it is known whether its flow is stopped.
    lifecycles.forEach(lifecycle -> follow(lifecycle.current()));
    workshop.engine().lead(names, true).join();
    lifecycles.forEach(holdings::listen);
    names.forEach(served::follow);
    CompletableFuture<Map<String, Object>> answer = new CompletableFuture<>();
    CompletableFuture<Boolean> stopped = new CompletableFuture<>();
    var unused =
        stopped
            .thenCompose(asked -> workshop.engine().lead(names, false))
            .thenRunAsync(() -> handBack(names), workshop.engine().workers())
            .whenComplete(
                (done, error) -> answer.completeExceptionally(new NotNow("The leader has left.")));
    return new Task(answer, () -> stopped.complete(true));
  }

  private List<Lifecycle> takeAll(List<String> names) {
    List<Lifecycle> taken = new ArrayList<>();
    try {
      names.forEach(name -> taken.add(take(name)));
      return taken;
    } catch (FlowException e) {
      taken.forEach(lifecycle -> despiteOutage(lifecycle::release));
      throw e;
    }
  }

  private void handBack(List<String> names) {
    names.forEach(name -> despiteOutage(() -> holdings.handBack(name)));
  }

  private static void despiteOutage(Runnable givingUp) {
    try {
      givingUp.run();
    } catch (FlowException unsaved) {
      // The claim has ended all the same, and those of the other flows must too.
    }
  }

  /** Stops and starts flows here as their leaders have, and tells of all changes. Blocks. */
  public synchronized void followOthers() {
    for (StoredDataflow stored : store.all()) {
      DataflowState before = seen.put(stored.name(), stored.state());
      if (holdings.get(stored.name()) == null) {
        follow(stored);
        if (before == null || before.timeStamp() != stored.state().timeStamp()) {
          holdings.announce(stored.state());
        }
      }
    }
  }

  private void follow(StoredDataflow stored) {
    Engine engine = workshop.engine();
    var unused = stored.halted() ? engine.halt(stored.name()) : engine.resume(stored.name());
  }

  /** Whether somebody has stopped a flow that listens. Blocks. */
  public boolean isStopped(String name) {
    StoredDataflow stored = store.stored(name);
    if (holdings.get(name) == null) {
      follow(stored);
    }
    return stored.halted();
  }
}
