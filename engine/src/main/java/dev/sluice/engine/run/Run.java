package dev.sluice.engine.run;

import dev.sluice.api.FlowException;
import dev.sluice.api.LogLevel;
import dev.sluice.api.node.Nesting;
import dev.sluice.api.node.Outcome;
import dev.sluice.engine.graph.Flow;
import dev.sluice.engine.history.RunStatus;
import dev.sluice.engine.history.Trace;
import dev.sluice.engine.threads.Admission;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/**
 * Everything that one first message causes. It commits when nothing is under way any more, or fails
 * as a whole.
 */
final class Run {
  private static final Outcome NOTHING = new Outcome(null, null);

  private final Engine engine;
  private final @Nullable Launch launch;
  private final RunScope root;
  private final Trace trace;
  private final long startMillis;
  private final @Nullable Future<?> deadline;
  private final OpenRows openRows = new OpenRows();
  private final Admission admission = new Admission();
  private final Rollback rollback = new Rollback(this);
  private final List<RunScope> entered = new ArrayList<>(1);
  private @Nullable Errand errand;
  private volatile @Nullable Duties duties;
  private @Nullable RunClaims claims;
  private volatile boolean postponed;
  private volatile boolean published;
  private @Nullable LiveNode source;
  private volatile boolean dryRunEnded;
  private volatile @Nullable FlowException cancellation;
  private @Nullable FlowException announced;
  private boolean handled;
  private boolean committing;
  private boolean over;

  /**
   * Prepares a run.
   *
   * @param launch null if nobody waits for it
   * @param trace on which it takes over the caller's hold
   */
  Run(
      LiveFile file,
      Flow flow,
      Map<String, Object> parameters,
      @Nullable Launch launch,
      Trace trace) {
    this.trace = trace;
    this.engine = file.engine();
    this.launch = launch;
    this.startMillis = engine.surroundings().clock().millis();
    ScopeVariables variables = new ScopeVariables(this, flow, parameters);
    this.root =
        new RunScope(this, null, Nesting.SEPARATE, file, variables, flow.place().file(), this::end);
    if (launch == null) {
      root.withoutRowsInResult();
    } else {
      launch.add(this);
    }
    deadline = engine.limitTime(flow, this::giveUp);
  }

  Trace trace() {
    return trace;
  }

  /** Names the node whose first message is the run's input. */
  void awaitFirstMessageOf(LiveNode node) {
    source = node;
  }

  /** True once, for that node. */
  boolean takeSource(LiveNode node) {
    if (source != node) {
      return false;
    }
    source = null;
    return true;
  }

  private void end(Outcome outcome) {
    synchronized (this) {
      if (over) {
        return;
      }
      over = true;
    }
    liftDeadline();
    RunClaims held = claims;
    if (held != null) {
      root.tidy(held::releaseAll);
    }
    boolean excused = postponed || dryRunEnded;
    FlowException error = excused ? null : outcome.error();
    Outcome counted = handled || excused ? NOTHING : outcome;
    if (launch == null && error != null && !error.equals(announced)) {
      log(error);
    }
    FlowException failure = counted.error();
    if (failure != null) {
      boolean stopped =
          failure.equals(cancellation) && !Interruption.TIMEOUT.equals(failure.code());
      Tracing.failed(trace, stopped ? RunStatus.STOPPED : RunStatus.FAILED, root.blame(failure));
    }
    trace.release();
    Duties events = duties;
    if (events != null) {
      root.executor()
          .execute(
              postponed ? events::runPostponed : () -> events.runEnded(counted, error == null));
    }
    if (launch != null) {
      launch.ended(this, events == null ? counted : NOTHING);
    }
  }

  /** Makes it work for events of durable triggers. */
  void takeOn(List<Duty> more) {
    for (Duty duty : more) {
      Duties events = Objects.requireNonNullElseGet(duties, Duties::new);
      events.add(duty);
      duties = events;
    }
  }

  @Nullable Duties duties() {
    return duties;
  }

  List<Duty> dutiesHeld() {
    Duties events = duties;
    return events == null ? List.of() : events.held();
  }

  /** Says that its work was undone along with that of other runs, whose commit it shared. */
  void postpone() {
    postponed = true;
  }

  void notePublication() {
    published = true;
  }

  /** Whether any of its scopes may hold events. */
  boolean hasPublished() {
    return published;
  }

  synchronized RunClaims claims() {
    if (claims == null) {
      claims = new RunClaims();
    }
    return claims;
  }

  synchronized boolean hasClaims() {
    return claims != null;
  }

  /** Whether its work would be done again if this process died. */
  boolean wouldBeRepeated() {
    Duties events = duties;
    return hasClaims()
        || (events != null && events.areRecorded())
        || (launch != null && launch.isJob());
  }

  /**
   * Notes what catch nodes have made of an error. One that none got, and that nobody waits for, is
   * logged.
   */
  void announced(FlowException error, Watchers.Catch fate) {
    if (error.equals(root.error())) {
      announced = error;
      handled = fate == Watchers.Catch.HANDLED;
      trace.setFailing(!handled);
    }
    if (fate == Watchers.Catch.UNCAUGHT && launch == null) {
      log(error);
    }
  }

  private void log(FlowException error) {
    StepFailure failure = root.blame(error);
    engine.log(LogLevel.ERROR, failure.place(), failure.explanation(), trace);
  }

  /** Notes a scope that keeps the nodes of its flow file from being stopped. */
  synchronized void entered(RunScope scope) {
    entered.add(scope);
    scope.file().active().add(scope);
  }

  void left(RunScope scope) {
    boolean wasIn;
    synchronized (this) {
      wasIn = entered.remove(scope);
    }
    if (errand == null || scope != root) {
      scope.file().active().remove(scope);
    } else if (wasIn) {
      errand.runEnded(root);
    }
  }

  /** Makes it one of the runs that somebody outside waits for, if anybody does. */
  void join(@Nullable Errand awaited) {
    if (awaited != null && awaited.join(root)) {
      errand = awaited;
    }
  }

  @Nullable Errand errand() {
    return errand;
  }

  /** Like {@link #cancel}, and whoever waits for an answer is told that none will come. */
  void giveUp(FlowException reason) {
    cancel(reason);
    root.executor().execute(this::abandonErrand);
  }

  /** On the file's executor, as a short timeout may come before the run has joined its errand. */
  private void abandonErrand() {
    if (errand != null) {
      errand.abandon();
    }
  }

  /**
   * Stops the run and rolls it back, unless its last commit has begun. Any thread may call this.
   */
  void cancel(FlowException reason) {
    FlowException stop = root.blame(reason);
    synchronized (this) {
      if (committing || over) {
        return;
      }
      cancellation = stop;
      root.markFailed(stop);
    }
    rollback.schedule();
  }

  /** Stops a dry run as a success, unless it has failed already. Returns whether it did. */
  synchronized boolean endDryRun(FlowException reason) {
    boolean sound = root.error() == null;
    if (sound) {
      dryRunEnded = true;
      cancel(reason);
    }
    return sound;
  }

  void fail(FlowException failure) {
    trace.setFailing(true);
    if (root.markFailed(failure) && rollback.isNeeded()) {
      rollback.schedule();
    }
  }

  /** Ends it, whatever is still under way. */
  void abandon() {
    end(new Outcome(null, root.error()));
    List<RunScope> scopes;
    synchronized (this) {
      scopes = List.copyOf(entered);
    }
    scopes.forEach(scope -> scope.executor().execute(() -> left(scope)));
  }

  /**
   * Refuses a scope's closing commit after a failure. Past the run's own, a stop comes too late.
   */
  synchronized void beforeLastCommit(RunScope scope) {
    scope.refuseIfFailed();
    committing |= scope == root;
  }

  Rollback rollback() {
    return rollback;
  }

  /** Whether other runs may be waiting for it. */
  boolean holdsAnything() {
    return rollback.hasTransactions() || hasClaims();
  }

  Admission admission() {
    return admission;
  }

  boolean hasDeadline() {
    return deadline != null;
  }

  void liftDeadline() {
    if (deadline != null) {
      deadline.cancel(false);
    }
  }

  boolean isCancelled() {
    return cancellation != null;
  }

  void throwIfCancelled() {
    FlowException stop = cancellation;
    if (stop != null) {
      throw stop;
    }
  }

  /** A server's runs each bring their own request, message or parameters. */
  boolean inputComesOnce() {
    return engine.isListening() || duties != null || hasClaims();
  }

  /** Whether a trigger began it, with nobody waiting. */
  boolean isListening() {
    return launch == null;
  }

  @Nullable Launch launch() {
    return launch;
  }

  Engine engine() {
    return engine;
  }

  RunScope root() {
    return root;
  }

  OpenRows openRows() {
    return openRows;
  }

  long startMillis() {
    return startMillis;
  }
}
