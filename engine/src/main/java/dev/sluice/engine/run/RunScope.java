package dev.sluice.engine.run;

import dev.sluice.api.FlowException;
import dev.sluice.api.LogLevel;
import dev.sluice.api.Message;
import dev.sluice.api.node.Nesting;
import dev.sluice.api.node.Outcome;
import dev.sluice.engine.graph.Flow;
import dev.sluice.engine.threads.SerialExecutor;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A run, or a part of it that ends on its own: a loop iteration, a block, a called flow. It counts
 * what is under way in it. At zero it ends, and its result is the last message that left it.
 */
final class RunScope {
  private static final int MAX_DEPTH = 200;

  private final Run run;
  private final @Nullable RunScope parent;
  private final LiveFile file;
  private final String label;
  private final int depth;
  private final Transaction transaction;
  private final @Nullable Guard guard;
  private final ScopeVariables variables;
  private final Consumer<Outcome> onEnd;
  private final Traffic traffic = new Traffic(this);
  private final AtomicReference<FlowException> error = new AtomicReference<>();
  private @Nullable ScopeTurns turns;
  private volatile @Nullable Moves moves;
  private @Nullable Message result;
  private boolean resultKeepsRows = true;
  private boolean beganAlone;
  private boolean finished;
  private volatile boolean stopped;
  private volatile boolean ended;
  private volatile boolean countsRows = true;

  /**
   * Prepares a scope.
   *
   * @param label names it in errors that belong to none of its steps
   */
  RunScope(
      Run run,
      @Nullable RunScope parent,
      Nesting nesting,
      LiveFile file,
      ScopeVariables variables,
      String label,
      Consumer<Outcome> onEnd) {
    this.run = run;
    this.parent = parent;
    this.file = file;
    this.variables = variables;
    this.label = label;
    this.onEnd = onEnd;
    this.depth = parent == null ? 0 : parent.depth + 1;
    this.guard = parent == null || nesting == Nesting.JOINED ? null : new Guard();
    Transaction around = parent == null ? null : parent.transaction;
    // With nothing committed, an iteration's own transaction would see none of the work before it.
    boolean separate = nesting == Nesting.SEPARATE && !run.engine().surroundings().isDryRun();
    this.transaction = around == null || separate ? new Transaction(this, around) : around;
  }

  /** A scope inside this one, which holds this one open until its outcome has been heard here. */
  RunScope nest(Nesting nesting, String nestedLabel, Consumer<Outcome> then) {
    return nest(nesting, file, variables.nest(flow(), variables.parameters()), nestedLabel, then);
  }

  /** Like {@link #nest(Nesting, String, Consumer)}, in another flow. */
  RunScope call(
      LiveFile calledFile,
      Flow called,
      Map<String, Object> parameters,
      String nestedLabel,
      Consumer<Outcome> then) {
    return nest(Nesting.JOINED, calledFile, variables.nest(called, parameters), nestedLabel, then);
  }

  private RunScope nest(
      Nesting nesting,
      LiveFile in,
      ScopeVariables inner,
      String nestedLabel,
      Consumer<Outcome> then) {
    refuseIfFailed();
    if (depth == MAX_DEPTH) {
      throw new FlowException(
          "Flows and loops nest more than "
              + MAX_DEPTH
              + " deep. Does a flow call itself without end?");
    }
    RunScope nested = new RunScope(run, this, nesting, in, inner, nestedLabel, then);
    nested.beganAlone = traffic.isSingle();
    traffic.nestedStarted(nested);
    return nested;
  }

  /** Lets no rows leave, so that a long loop does not pile them up. */
  RunScope withoutRowsInResult() {
    resultKeepsRows = false;
    return this;
  }

  void countRows(boolean counted) {
    countsRows = counted;
  }

  boolean countsRows() {
    return countsRows;
  }

  /** Sends the first message. Any thread may call this. */
  void begin(Supplier<List<LiveNode>> first, Message message) {
    if (parent != null && run.hasClaims()) {
      boolean isIteration = !resultKeepsRows;
      boolean undoesReading = guard != null && !OpenRows.within(message.properties()).isEmpty();
      moves().begin(parent.moves(), beganAlone && !isIteration, undoesReading);
    }
    RunScope sender = parent == null ? this : parent;
    executor()
        .executeFrom(
            sender.executor(),
            () -> {
              open();
              traffic.retain();
              send(first.get(), message);
              traffic.release();
            });
  }

  /** Tells the file that it must not stop its nodes yet, where no scope around has done so. */
  void open() {
    if (entersFile()) {
      run.entered(this);
    }
  }

  private boolean entersFile() {
    return parent == null || parent.file != file || !parent.flow().id().equals(flow().id());
  }

  /**
   * The first recipient gets the message and the others get copies. Without any, the message leaves
   * the scope.
   */
  void send(List<LiveNode> recipients, Message message) {
    if (message.get(Message.ID) == null) {
      message.set(Message.ID, Message.newId());
    }
    if (recipients.isEmpty()) {
      result = message;
    }
    for (int i = 0; i < recipients.size(); i++) {
      executor().execute(new Envelope(this, recipients.get(i), i == 0 ? message : message.copy()));
    }
  }

  /**
   * Whether a parked message may leave, since the run has nothing that it must commit together with
   * what follows.
   */
  boolean mayLetGo() {
    return !hasStakes() && isIdle() && run.openRows().isEmpty();
  }

  boolean isTransactional() {
    Duties duties = run.duties();
    return hasStakes() || (duties != null && duties.areDurable());
  }

  private boolean hasStakes() {
    return parent != null || !run.isListening() || transaction.hasOpenWork() || hasMoves();
  }

  /** Whether no blocking step is under way or in line. */
  boolean isIdle() {
    return turns == null || turns.isIdle();
  }

  /** Called when nothing is under way any more. */
  void finish() {
    finished = true;
    new ScopeEnding(this, guard, resultKeepsRows ? result : null).start();
  }

  boolean isFinished() {
    return finished;
  }

  /** Follows {@link #finish}, once the work is committed, undone or left to the scope around. */
  void end() {
    ended = true;
    FlowException failure = error.get();
    if (failure == null && parent != null) {
      variables.mergeInto(parent.variables);
      if (hasMoves()) {
        moves().handTo(parent.moves());
      }
    } else if (failure != null && moves != null) {
      moves().scopeFailed();
    }
    // The outcome is queued first, so that a loop hears of a failure before the next iteration gets
    // its turn.
    report(new Outcome(failure == null ? result : null, failure));
    if (turns != null) {
      turns.scopeEnded();
    }
    if (entersFile()) {
      run.left(this);
    }
  }

  private void report(Outcome outcome) {
    RunScope around = parent;
    if (around == null) {
      onEnd.accept(outcome);
      return;
    }
    around
        .executor()
        .executeFrom(
            executor(),
            () -> {
              onEnd.accept(outcome);
              around.traffic.nestedEnded(this);
            });
  }

  /** Fails a nested scope without waiting for its messages. Any thread may call this. */
  void stop(FlowException reason) {
    executor()
        .execute(
            () -> {
              if (!finished && !stopped) {
                fail(reason);
                stopped = true;
                turns().cancelWork();
                traffic.abandon(reason);
              }
            });
  }

  boolean isStopped() {
    return stopped;
  }

  /** Whether its messages are to be dropped, as it or its whole run was stopped. */
  boolean isCancelled() {
    return stopped || run.isCancelled();
  }

  void throwIfCancelled() {
    run.throwIfCancelled();
    if (stopped) {
      throw Objects.requireNonNull(error.get());
    }
  }

  /**
   * Fails this scope, and those around it up to one that can undo its work. The first error counts.
   */
  void fail(FlowException failure) {
    if (parent == null) {
      run.fail(failure);
    } else if (error.compareAndSet(null, failure) && guard == null) {
      parent.fail(failure);
    }
  }

  /** Notes the run's own failure. Returns whether it is the first. */
  boolean markFailed(FlowException failure) {
    return error.compareAndSet(null, failure);
  }

  @Nullable FlowException error() {
    return error.get();
  }

  /** Whether this scope or one around it has failed. */
  boolean isDoomed() {
    return error.get() != null || (parent != null && parent.isDoomed());
  }

  void refuseIfFailed() {
    if (isDoomed()) {
      throw new FlowException("Not done, as the run has already failed.");
    }
  }

  synchronized Moves moves() {
    Moves known = moves;
    if (known == null) {
      known = new Moves(this);
      moves = known;
    }
    return known;
  }

  boolean hasMoves() {
    Moves known = moves;
    return known != null && !known.isEmpty();
  }

  ScopeResources resources() {
    return new ScopeResources(this);
  }

  @Nullable Guard guard() {
    return guard;
  }

  /**
   * Rows may outlive the scope that made them. What they do then is the work of the scope around.
   */
  RunScope nearestOpen() {
    return ended && parent != null ? parent.nearestOpen() : this;
  }

  StepFailure blame(Throwable failure) {
    return StepFailure.at(label, failure, run.engine().surroundings().secrets());
  }

  /** Cleans up. A failure to do so changes no outcome, and must not stop the rest. */
  void tidy(Runnable cleanUp) {
    try {
      cleanUp.run();
    } catch (RuntimeException e) {
      run.engine().log(LogLevel.WARN, label, blame(e).reason(), run.trace());
    }
  }

  synchronized ScopeTurns turns() {
    if (turns == null) {
      turns = new ScopeTurns(this);
    }
    return turns;
  }

  Run run() {
    return run;
  }

  @Nullable RunScope parent() {
    return parent;
  }

  Flow flow() {
    return variables.flow();
  }

  LiveFile file() {
    return file;
  }

  Traffic traffic() {
    return traffic;
  }

  SerialExecutor executor() {
    return file.executor();
  }

  Transaction transaction() {
    return transaction;
  }

  ScopeVariables variables() {
    return variables;
  }
}
