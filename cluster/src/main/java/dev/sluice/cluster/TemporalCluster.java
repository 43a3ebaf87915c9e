package dev.sluice.cluster;

import dev.sluice.api.Daemons;
import dev.sluice.api.LogLevel;
import dev.sluice.api.cluster.TimePlan;
import dev.sluice.api.node.Outage;
import dev.sluice.api.value.Json;
import dev.sluice.engine.log.LogLine;
import dev.sluice.engine.orders.Cluster;
import dev.sluice.engine.orders.NotNow;
import dev.sluice.engine.orders.Order;
import dev.sluice.engine.orders.Task;
import dev.sluice.engine.state.Mark;
import io.temporal.api.enums.v1.PendingActivityState;
import io.temporal.api.enums.v1.WorkflowIdConflictPolicy;
import io.temporal.api.workflow.v1.PendingActivityInfo;
import io.temporal.api.workflowservice.v1.DescribeWorkflowExecutionResponse;
import io.temporal.client.ActivityCompletionException;
import io.temporal.client.WorkflowClient;
import io.temporal.client.WorkflowException;
import io.temporal.client.WorkflowOptions;
import io.temporal.client.WorkflowStub;
import io.temporal.worker.WorkerFactory;
import io.temporal.worker.WorkerOptions;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/**
 * A cluster on Temporal. Each order is a workflow with one activity. Any process runs the
 * workflows, and the activity goes to the task queue of its flow file's version.
 */
final class TemporalCluster implements Cluster {
  /** The key in a workflow's memo of the version that it is for. */
  static final String VERSION = "version";

  private static final Duration LAST_WORD = Duration.ofSeconds(5);

  /**
   * A workflow's next step waits this long for the process that did its last, which may be dead.
   */
  private static final Duration STICKINESS = Duration.ofSeconds(2);

  /** The usual second is too short for the first workflow of a busy process. */
  private static final Duration LONGEST_WORKFLOW_STEP = Duration.ofSeconds(9);

  private final Temporal temporal;
  private final WorkflowClient client;
  private final Member member;
  private final Schedules schedules;
  private final WorkerFactory workflows;
  private final Outage outage = new Outage(this::log);
  private final Map<String, FileWorker> workers = new ConcurrentHashMap<>();
  private final ExecutorService attempts =
      Executors.newCachedThreadPool(Daemons.named("sluice-order"));
  private boolean draining;

  TemporalCluster(Temporal temporal, WorkflowClient client, Member member) {
    this.temporal = temporal;
    this.client = client;
    this.member = member;
    this.schedules = new Schedules(client);
    this.workflows = WorkerFactory.newInstance(client);
    WorkerOptions options =
        WorkerOptions.newBuilder()
            .setStickyQueueScheduleToStartTimeout(STICKINESS)
            .setDefaultDeadlockDetectionTimeout(LONGEST_WORKFLOW_STEP.toMillis())
            .build();
    workflows
        .newWorker(member.name(), options)
        .registerWorkflowImplementationTypes(OrderWorkflow.Retrying.class);
    workflows.start();
  }

  Temporal temporal() {
    return temporal;
  }

  WorkflowClient client() {
    return client;
  }

  Member member() {
    return member;
  }

  Failures failures() {
    return new Failures(member.vault());
  }

  void log(LogLevel level, String text) {
    member.log().accept(new LogLine(level, "cluster", text));
  }

  @Override
  public synchronized void serve(List<ServedFile> files) {
    for (FileWorker worker : List.copyOf(workers.values())) {
      if (!files.contains(worker.file())) {
        workers.remove(worker.file().name());
        worker.retire();
      }
    }
    for (ServedFile file : files) {
      if (!draining && !workers.containsKey(file.name())) {
        FileWorker worker = new FileWorker(this, file);
        workers.put(file.name(), worker);
        worker.start();
      }
    }
  }

  private synchronized FileWorker workerOf(String flow) {
    return workers.values().stream()
        .filter(worker -> worker.file().flows().contains(flow))
        .findFirst()
        .orElseThrow(() -> new NotNow("The flow \"" + flow + "\" does not run in this process."));
  }

  @Override
  public Task dispatch(Order order) {
    try {
      return SentOrder.send(this, order);
    } catch (RuntimeException e) {
      return Task.failed(temporal.failure(e));
    }
  }

  /** Starts it for this process's version of its flow. */
  WorkflowStub start(Order order) {
    return start(order, workerOf(order.flow()));
  }

  /** Starts an order's workflow, or joins the one that is running for it. */
  WorkflowStub start(Order order, FileWorker worker) {
    WorkflowOptions options =
        optionsFor(worker).toBuilder()
            .setWorkflowId(idOf(order, worker))
            // Its first step then comes with the answer, and not by way of the queue.
            .setDisableEagerExecution(order.kind() != Order.Kind.BATCH)
            .setWorkflowIdConflictPolicy(
                WorkflowIdConflictPolicy.WORKFLOW_ID_CONFLICT_POLICY_USE_EXISTING)
            .build();
    WorkflowStub workflow = client.newUntypedWorkflowStub(OrderWorkflow.TYPE, options);
    workflow.start(Consignment.of(order, worker.queue(), member.failover()));
    synchronized (outage) {
      outage.over(temporal + " answers again.");
    }
    return workflow;
  }

  private WorkflowOptions optionsFor(FileWorker worker) {
    return WorkflowOptions.newBuilder()
        .setTaskQueue(member.name())
        .setMemo(Map.of(VERSION, worker.file().version()))
        .build();
  }

  private String idOf(Order order, FileWorker worker) {
    return switch (order.kind()) {
      case LEAD -> leadOf(worker);
      case JOB -> nameOf(order) + "/" + Mark.hash(Json.write(order.ticket()));
      case TICK, BATCH, RANGE -> nameOf(order) + "/" + UUID.randomUUID();
    };
  }

  private String leadOf(FileWorker worker) {
    return member.name() + "/" + worker.file().name() + "/lead";
  }

  private String nameOf(Order order) {
    String kind = order.kind().name().toLowerCase(Locale.ROOT);
    return member.name() + "/" + order.flow() + "/" + kind;
  }

  @Override
  public void replaceLeader(String flow) {
    try {
      String id = leadOf(workerOf(flow));
      DescribeWorkflowExecutionResponse lead =
          client.newUntypedWorkflowStub(id).describe().getRawDescription();
      for (PendingActivityInfo attempt : lead.getPendingActivitiesList()) {
        if (attempt.getState() == PendingActivityState.PENDING_ACTIVITY_STATE_STARTED) {
          client
              .newActivityCompletionClient()
              .completeExceptionally(
                  id,
                  Optional.empty(),
                  attempt.getActivityId(),
                  failures().pack(new NotNow("The leader has lost its claims.")));
        }
      }
    } catch (NotNow | WorkflowException | ActivityCompletionException endedOrAway) {
      // The next round asks again, if there is still need.
    }
  }

  boolean isClosed() {
    return attempts.isShutdown();
  }

  /** Repeats a call to Temporal until it succeeds or is no longer wanted. */
  void keepTrying(Runnable call, BooleanSupplier givenUp) {
    while (!givenUp.getAsBoolean()) {
      try {
        call.run();
        return;
      } catch (RuntimeException e) {
        if (!givenUp.getAsBoolean()) {
          synchronized (outage) {
            outage.tell(temporal.failure(e).getMessage());
          }
          LockSupport.parkNanos(Duration.ofSeconds(1).toNanos());
        }
      }
    }
  }

  /** Has an attempt followed to its end. */
  void follow(Attempt attempt, Runnable afterwards) {
    attempts.execute(
        () -> {
          try {
            attempt.follow();
          } finally {
            afterwards.run();
          }
        });
  }

  @Override
  public void schedule(Order tick, TimePlan plan) {
    try {
      FileWorker worker = workerOf(tick.flow());
      Consignment consignment = Consignment.of(tick, worker.queue(), member.failover());
      schedules.set(scheduleOf(tick), optionsFor(worker), consignment, plan);
    } catch (RuntimeException e) {
      throw temporal.failure(e);
    }
  }

  @Override
  public void unschedule(Order tick) {
    try {
      schedules.remove(scheduleOf(tick));
    } catch (RuntimeException e) {
      throw temporal.failure(e);
    }
  }

  private String scheduleOf(Order tick) {
    return nameOf(tick) + "/" + tick.node();
  }

  @Override
  public synchronized void drain() {
    draining = true;
    workers.values().forEach(FileWorker::retire);
  }

  @Override
  public void close() {
    drain();
    attempts.shutdown();
    try {
      var unused = attempts.awaitTermination(LAST_WORD.toMillis(), TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } finally {
      // Interrupting a workflow's step would print a stack trace.
      workflows.shutdown();
      workflows.awaitTermination(LAST_WORD.toMillis(), TimeUnit.MILLISECONDS);
      client.getWorkflowServiceStubs().shutdownNow();
    }
  }
}
