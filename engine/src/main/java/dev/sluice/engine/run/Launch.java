package dev.sluice.engine.run;

import dev.sluice.api.FlowException;
import dev.sluice.api.Message;
import dev.sluice.api.node.Outcome;
import dev.sluice.engine.commit.Advance;
import dev.sluice.engine.graph.Flow;
import dev.sluice.engine.history.Trace;
import dev.sluice.engine.state.Mark;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A run that somebody waits for, together with the runs that follow from it, such as a {@code
 * catch} node's. Any thread may call it.
 */
public final class Launch {
  private final Flow flow;
  private final Map<String, Object> parameters;
  private final Consumer<Outcome> eachEvent;
  private final Trace trace;
  private final Progress progress = new Progress();
  private final CompletableFuture<Outcome> outcome = new CompletableFuture<>();
  private final Set<Run> runs = new LinkedHashSet<>();
  private @Nullable Run leader;
  private @Nullable Message result;
  private @Nullable Interruption stopReason;
  private Advance acknowledgement = Advance.NONE;
  private boolean leaderHasResult;
  private @Nullable FlowException error;

  Launch(Flow flow, Map<String, Object> parameters, Consumer<Outcome> eachEvent, Trace trace) {
    this.trace = trace;
    this.flow = flow;
    this.parameters = parameters;
    this.eachEvent = eachEvent;
  }

  /** Those of a run that a node of some flow begins. */
  Map<String, Object> parametersOf(Flow other) {
    return other.id().equals(flow.id()) ? parameters : other.parameters();
  }

  /**
   * Completes once all runs have committed or been rolled back, with the last result or the first
   * error that was not handled. Rows in the result are spooled, and the caller closes them.
   */
  public CompletableFuture<Outcome> outcome() {
    return outcome;
  }

  /** What the history and the log know it by. */
  public String id() {
    return trace.id();
  }

  Trace trace() {
    return trace;
  }

  /** Whether it has stored data that another attempt would store again. */
  public boolean hasStored() {
    return trace.hasStored();
  }

  public Progress progress() {
    return progress;
  }

  /** Stops the runs and rolls them back, but for one whose last commit has begun. */
  public void cancel(String reason) {
    cancel(Interruption.stop(reason));
  }

  /** Like {@link #cancel(String)}, for a dataflow. */
  public void stop() {
    cancel(Interruption.ofDataflow());
  }

  private void cancel(Interruption reason) {
    List<Run> open;
    synchronized (this) {
      stopReason = reason;
      open = List.copyOf(runs);
    }
    open.forEach(run -> run.cancel(reason));
  }

  /**
   * Names the run that was asked for. Until then the launch cannot end, though nodes may begin runs
   * as they start.
   */
  void lead(Run run) {
    synchronized (this) {
      leader = run;
    }
    // A short timeout may have ended it already.
    completeIfOver();
  }

  /** Has the last commit of the run that was asked for store a mark. */
  synchronized void completeWith(Mark mark) {
    acknowledgement = new Advance(List.of(mark), Set.of(mark.owner().claim(mark.name())), true);
  }

  synchronized boolean isJob() {
    return acknowledgement.changesState();
  }

  /** What a run's last commit stores for the launch, if anything. */
  synchronized Optional<Advance> acknowledgementBy(Run run) {
    return run == leader && isJob() ? Optional.of(acknowledgement) : Optional.empty();
  }

  /** For a run that only waits for a trigger's events, each of which has a timeout of its own. */
  synchronized void liftDeadline() {
    if (leader != null) {
      leader.liftDeadline();
    }
  }

  void add(Run run) {
    Interruption reason;
    synchronized (this) {
      runs.add(run);
      reason = stopReason;
    }
    if (reason != null) {
      run.root().executor().execute(() -> run.cancel(reason));
    }
  }

  /** The runs of a durable trigger's event count as one, once all have ended. */
  void eventEnded(Outcome ending) {
    synchronized (this) {
      if (error == null) {
        error = ending.error();
      }
    }
    eachEvent.accept(ending);
  }

  void ended(Run run, Outcome ending) {
    synchronized (this) {
      runs.remove(run);
      if (error == null) {
        error = ending.error();
      }
      if (ending.result() != null && !leaderHasResult) {
        result = ending.result();
        leaderHasResult = run == leader;
      }
    }
    completeIfOver();
  }

  private void completeIfOver() {
    Outcome total;
    synchronized (this) {
      if (leader == null || !runs.isEmpty()) {
        return;
      }
      FlowException shown =
          error instanceof StepFailure failure ? failure.hiding(trace.secrets()) : error;
      total = new Outcome(error == null ? result : null, shown);
    }
    outcome.complete(total);
  }
}
