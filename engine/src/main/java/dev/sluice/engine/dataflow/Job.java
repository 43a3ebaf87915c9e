package dev.sluice.engine.dataflow;

import static dev.sluice.api.dataflow.DataflowStatus.CONNECTING;
import static dev.sluice.api.dataflow.DataflowStatus.DISCONNECTED;
import static dev.sluice.api.dataflow.DataflowStatus.FINISHED;
import static dev.sluice.api.dataflow.DataflowStatus.FINISHING;
import static dev.sluice.api.dataflow.DataflowStatus.RUNNING;
import static dev.sluice.api.dataflow.DataflowStatus.RUNNING_ERROR;
import static dev.sluice.api.dataflow.DataflowStatus.RUN_ERROR;
import static dev.sluice.api.dataflow.DataflowStatus.STARTING;
import static dev.sluice.api.dataflow.DataflowStatus.STARTING_ERROR;
import static dev.sluice.api.dataflow.DataflowStatus.START_ERROR;
import static dev.sluice.api.dataflow.DataflowStatus.STOPPED;
import static dev.sluice.api.dataflow.DataflowStatus.STOPPING;
import static dev.sluice.api.dataflow.DataflowStatus.STOPPING_ERROR;
import static dev.sluice.api.dataflow.DataflowStatus.STOP_ERROR;

import dev.sluice.api.FlowException;
import dev.sluice.api.LogLevel;
import dev.sluice.api.dataflow.DataflowState;
import dev.sluice.api.dataflow.DataflowStatus;
import dev.sluice.api.node.Backoff;
import dev.sluice.api.node.Outcome;
import dev.sluice.api.node.RunPolicy;
import dev.sluice.engine.graph.LoadedFlow;
import dev.sluice.engine.positions.StoredPositions;
import dev.sluice.engine.run.Interruption;
import dev.sluice.engine.run.Launch;
import dev.sluice.engine.state.Mark;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * One start of a flow without a trigger, through all its attempts. Its last commit stores a mark,
 * so a job that is cut off just after that is not done twice.
 */
final class Job implements Owned {
  private static final Backoff RECONNECTING =
      new Backoff(Duration.ofSeconds(1), 2, Duration.ofSeconds(30));
  private static final Duration SAVE_METRICS_EVERY = Duration.ofSeconds(1);
  private static final String NOT_RETRIED =
      "It is not retried, as it has stored data that another attempt would store again. If that"
          + " does no harm, set \"force: true\" in \"retry\".";

  private final Workshop workshop;
  private final Lifecycle lifecycle;
  private final BooleanSupplier closing;
  private final Mark completion;
  private final CompletableFuture<DataflowState> ended = new CompletableFuture<>();
  private volatile @Nullable Attempt attempt;
  private @Nullable Future<?> timer;
  private @Nullable String lastRun;
  private RunPolicy policy = RunPolicy.NONE;

  private record Attempt(LoadedFlow flow, Launch launch, long startNanos) {
    DataflowState.Metrics metrics() {
      long millis = Duration.ofNanos(System.nanoTime() - startNanos).toMillis();
      return new DataflowState.Metrics(millis, launch.progress().rowsByType());
    }
  }

  /**
   * Takes on the order that the lifecycle has.
   *
   * @param closing whether the process is ending
   */
  Job(Workshop workshop, Lifecycle lifecycle, BooleanSupplier closing) {
    this.workshop = workshop;
    this.lifecycle = lifecycle;
    this.closing = closing;
    this.completion = StoredPositions.completionOfJob(lifecycle.name(), order().id());
  }

  private JobOrder order() {
    return Objects.requireNonNull(lifecycle.current().job());
  }

  /** Completes once this process has given the job up. */
  CompletableFuture<DataflowState> ended() {
    return ended;
  }

  /** Whether it has announced its end, which it does just before it gives the dataflow up. */
  boolean isEnding() {
    DataflowStatus status = lifecycle.status();
    return !status.isActive() && status != STOP_ERROR;
  }

  @Override
  public DataflowState state() {
    Attempt running = attempt;
    StoredDataflow current = lifecycle.current();
    return (running == null ? current : current.withMetrics(running.metrics())).state();
  }

  /** Goes on with a job that is {@code CONNECTING}, once it is known what became of its commits. */
  void reconnect(int failures) {
    try {
      workshop.positions().isStored(completion);
    } catch (FlowException e) {
      reconnectLater(failures + 1, workshop.describe(e));
      return;
    }
    startAgain();
  }

  private synchronized void reconnectLater(int failures, String reason) {
    if (goesOn()) {
      lifecycle.moveBecause(reason, CONNECTING);
      timer = workshop.after(RECONNECTING.after(failures), () -> reconnect(failures));
    }
  }

  private void startAgain() {
    synchronized (this) {
      if (!goesOn()) {
        return;
      }
      lifecycle.move(STARTING);
    }
    start();
  }

  /** Begins an attempt of a job that is {@code STARTING}. Blocks until it runs, or cannot. */
  DataflowState start() {
    try {
      lifecycle.flush();
      if (workshop.positions().isStored(completion)) {
        return finishAtOnce();
      }
      LoadedFlow flow = workshop.flows().load(lifecycle.name());
      if (flow.flow().listens()) {
        throw new FlowException("The flow has been given a trigger, so its job cannot go on.");
      }
      Map<String, Object> parameters = workshop.seal().open(lifecycle.name(), order().parameters());
      if (order().resetOrigin()) {
        workshop.resetOrigin(flow, this::throwUnlessStarting);
      }
      return launch(flow, parameters);
    } catch (RuntimeException e) {
      return failToStart(e);
    }
  }

  private void throwUnlessStarting() {
    if (lifecycle.status() != STARTING) {
      throw new FlowException("The start was called off.");
    }
  }

  private synchronized DataflowState finishAtOnce() {
    if (goesOn()) {
      end(null, RUNNING, FINISHING, FINISHED);
    }
    return state();
  }

  private synchronized DataflowState launch(LoadedFlow flow, Map<String, Object> parameters) {
    lifecycle.amend(stored -> stored.withJob(order().afterReset()));
    if (!goesOn()) {
      return state();
    }
    // Saved before the run can commit, or a crash would reset its positions again.
    lifecycle.save();
    policy = flow.flow().policy();
    Attempt begun =
        new Attempt(
            flow,
            workshop.engine().launcher().startJob(flow, parameters, completion),
            System.nanoTime());
    attempt = begun;
    lastRun = begun.launch().id();
    lifecycle.amend(stored -> stored.withMetrics(begun.metrics()));
    DataflowState running = lifecycle.move(RUNNING);
    timer = workshop.after(SAVE_METRICS_EVERY, () -> saveMetrics(begun));
    var unused =
        begun
            .launch()
            .outcome()
            .thenAcceptAsync(outcome -> attemptEnded(begun, outcome), workshop.engine().workers());
    return running;
  }

  /** For other processes to see. */
  private synchronized void saveMetrics(Attempt of) {
    DataflowState.Metrics saved = lifecycle.current().state().metrics();
    if (!of.equals(attempt) || lifecycle.status() != RUNNING || closing.getAsBoolean()) {
      return;
    }
    DataflowState.Metrics metrics = of.metrics();
    if (saved == null || !saved.rows().equals(metrics.rows())) {
      lifecycle.amend(stored -> stored.withMetrics(metrics));
      lifecycle.save();
    }
    timer = workshop.after(SAVE_METRICS_EVERY, () -> saveMetrics(of));
  }

  private synchronized DataflowState failToStart(RuntimeException error) {
    if (goesOn()) {
      boolean mayRetry = error instanceof FlowException known && known.isPassing();
      lastRun = null;
      fail(workshop.describe(error), STARTING_ERROR, START_ERROR, mayRetry);
    }
    return state();
  }

  private synchronized void attemptEnded(Attempt over, Outcome outcome) {
    if (ended.isDone()) {
      return;
    }
    cancelTimer();
    lifecycle.amend(stored -> stored.withMetrics(over.metrics()));
    attempt = null;
    FlowException error = outcome.error();
    if (lifecycle.status() != RUNNING) {
      workshop.engine().dropParkedMessages(over.flow());
      end(error == null ? "It had done all its work when the stop came." : null, STOPPED);
    } else if (error == null) {
      end(null, FINISHING, FINISHED);
    } else if (closing.getAsBoolean() && error.isPassing()) {
      disconnect();
    } else if (Interruption.isOutOfGrace(error) && !over.launch().hasStored()) {
      resumeAfterReload();
    } else if (over.launch().hasStored() && retriesOnlyIfSafe()) {
      fail(error.getMessage() + " " + NOT_RETRIED, RUNNING_ERROR, RUN_ERROR, false);
    } else {
      fail(error.getMessage(), RUNNING_ERROR, RUN_ERROR, true);
    }
  }

  private boolean retriesOnlyIfSafe() {
    RunPolicy.Retries retries = policy.retry();
    return retries != null && !retries.force();
  }

  private void resumeAfterReload() {
    log(LogLevel.INFO, "Resuming, with the flow as it is now.");
    lifecycle.move(DISCONNECTED, CONNECTING);
    timer = workshop.after(Duration.ZERO, () -> reconnect(0));
  }

  private void log(LogLevel level, String text) {
    workshop.logOfRun(level, lifecycle.name(), text, lastRun);
  }

  private void fail(String error, DataflowStatus failing, DataflowStatus failed, boolean mayRetry) {
    lifecycle.moveBecause(error, failing);
    int failures = lifecycle.current().state().retryAttempt() + 1;
    RunPolicy.Retries retries = policy.retry();
    if (!mayRetry || retries == null || failures >= retries.attempts()) {
      log(LogLevel.ERROR, error);
      end(error, failed);
      return;
    }
    log(
        LogLevel.WARN,
        "Attempt %d of %d failed. %s".formatted(failures, retries.attempts(), error));
    Duration pause = retries.pauses().after(failures);
    lifecycle.moveToRetry(error, pause);
    if (goesOn()) {
      timer = workshop.after(pause, this::startAgain);
    }
  }

  /** Between attempts: ends the job instead, if it is being stopped or the process ends. */
  private boolean goesOn() {
    if (!ended.isDone() && isStopping()) {
      end(null, STOPPED);
    } else if (closing.getAsBoolean()) {
      disconnect();
    }
    return !ended.isDone();
  }

  private boolean isStopping() {
    return lifecycle.status() == STOPPING || lifecycle.status() == STOP_ERROR;
  }

  @Override
  public synchronized CompletableFuture<DataflowState> stop() {
    if (ended.isDone() || lifecycle.status() == STOP_ERROR) {
      throw Owned.cannot("stop", state());
    }
    if (lifecycle.status() == STOPPING) {
      return ended;
    }
    boolean wasPausing = cancelTimer();
    lifecycle.move(STOPPING);
    Attempt running = attempt;
    if (running != null) {
      running.launch().stop();
      var unused =
          ended
              .copy()
              .orTimeout(STOP_LIMIT.toMillis(), TimeUnit.MILLISECONDS)
              .exceptionally(late -> failToStop());
    } else if (wasPausing) {
      end(null, STOPPED);
    }
    lifecycle.flush();
    return ended;
  }

  /** The job stays this process's, so that no second attempt runs beside the first. */
  private synchronized DataflowState failToStop() {
    return ended.isDone()
        ? state()
        : lifecycle.moveBecause(UNSTOPPABLE, STOPPING_ERROR, STOP_ERROR);
  }

  /** Gives up the job if no attempt is under way, which the engine would give its time to end. */
  synchronized void disconnectIfPausing() {
    if (attempt == null && cancelTimer()) {
      disconnect();
    }
  }

  @Override
  public synchronized void disconnect() {
    if (!ended.isDone()) {
      end(null, isStopping() ? STOPPED : DISCONNECTED);
    }
  }

  /** Whether that has kept its work from starting. */
  private boolean cancelTimer() {
    Future<?> pending = timer;
    timer = null;
    return pending != null && pending.cancel(false);
  }

  private void end(@Nullable String message, DataflowStatus... statuses) {
    cancelTimer();
    if (statuses[statuses.length - 1] != DISCONNECTED) {
      lifecycle.amend(stored -> stored.withJob(order().withoutParameters()));
    }
    lifecycle.moveBecause(message, statuses);
    try {
      lifecycle.release();
    } catch (FlowException e) {
      workshop.log(LogLevel.ERROR, lifecycle.name(), e.getMessage());
    }
    ended.complete(lifecycle.current().state());
  }
}
