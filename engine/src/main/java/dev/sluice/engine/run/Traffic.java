package dev.sluice.engine.run;

import dev.sluice.api.FlowException;
import dev.sluice.api.node.Gatherer;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Counts what is under way in a scope, and tells apart what is moving from what waits for a timer,
 * for other messages or for room. Confined to the scope's serial executor.
 */
final class Traffic {
  /** With this many messages moving, senders that can wait do. */
  private static final int FULL = 1024;

  /** Likewise for messages on timers. It is high, as holding them back makes their delay longer. */
  private static final int FULL_OF_TIMERS = 200_000;

  private final RunScope scope;
  private int underWay;
  private int jobs;
  private int timed;
  private int gathered;
  private boolean reviewDue;
  private boolean keptTogether;
  private boolean abandoned;
  private @Nullable Set<RunScope> nested;
  private @Nullable Gatherers gatherers;
  private @Nullable Senders senders;

  Traffic(RunScope scope) {
    this.scope = scope;
  }

  void retain() {
    underWay++;
  }

  void release() {
    if (--underWay == 0 || (abandoned && jobs == 0)) {
      finish();
    } else {
      reviewIfDue();
    }
  }

  private void finish() {
    if (!abandoned || !scope.isFinished()) {
      scope.finish();
    }
  }

  /** Like {@link #retain}, for work that even a scope that is stopped must wait for. */
  void jobStarted() {
    jobs++;
    retain();
  }

  void jobEnded() {
    jobs--;
    release();
  }

  void nestedStarted(RunScope inner) {
    if (nested == null) {
      nested = new HashSet<>();
    }
    nested.add(inner);
    jobStarted();
  }

  void nestedEnded(RunScope inner) {
    Objects.requireNonNull(nested).remove(inner);
    jobEnded();
  }

  /**
   * Waits no longer for messages, only for workers and for the scopes inside, which are stopped.
   */
  void abandon(FlowException reason) {
    abandoned = true;
    retain();
    if (nested != null) {
      nested.forEach(inner -> inner.stop(reason));
    }
    if (gatherers != null) {
      gatherers.discardAll();
    }
    // Those that wait for room learn that they are cut off.
    reviewIfDue();
    release();
  }

  /** Whether just one thing is under way. */
  boolean isSingle() {
    return underWay == 1;
  }

  void keepTogether() {
    keptTogether = true;
  }

  boolean isKeptTogether() {
    return keptTogether;
  }

  /** Whether its messages must not be gathered with those of other scopes, nor outlast it. */
  boolean isSecluded() {
    return keptTogether || scope.parent() != null || !scope.run().isListening();
  }

  void timerStarted() {
    timed++;
    reviewIfDue();
  }

  void timerEnded() {
    timed--;
  }

  /** Notes that a message under way waits at a node for others. */
  void gather(LiveNode node, Gatherer gatherer) {
    if (gatherers == null) {
      gatherers = new Gatherers();
    }
    gatherers.add(node, gatherer);
    gathered++;
    reviewIfDue();
  }

  void ungather(LiveNode node, Gatherer gatherer) {
    Objects.requireNonNull(gatherers).remove(node, gatherer);
    gathered--;
  }

  Senders.Sender joinSenders(LiveNode node) {
    if (senders == null) {
      senders = new Senders();
    }
    return senders.join(node);
  }

  /** Calls back when it is the sender's turn and there is room: if allowed, at once. */
  void whenRoom(Senders.Sender sender, boolean mayBeAtOnce, Runnable send) {
    sender.await(send);
    if (mayBeAtOnce && sender.isFirst() && room() > 0) {
      sender.serve();
    } else {
      reviewIfDue();
    }
  }

  private int room() {
    if (abandoned) {
      return FULL;
    }
    int waitingForRoom = senders == null ? 0 : senders.waiting();
    int moving = underWay - timed - gathered - waitingForRoom;
    return Math.min(FULL - moving, FULL_OF_TIMERS - timed);
  }

  private Senders.@Nullable Sender nextSender() {
    return senders == null || senders.waiting() == 0 ? null : senders.next(room());
  }

  private boolean isStalled() {
    return gathered > 0 && underWay == gathered && !abandoned;
  }

  /** The review is queued, as the node at work may be about to change the counts. */
  void reviewIfDue() {
    if (!reviewDue && (isStalled() || nextSender() != null)) {
      reviewDue = true;
      scope.executor().execute(this::review);
    }
  }

  private void review() {
    reviewDue = false;
    if (isStalled()) {
      reviewGatherers(Objects.requireNonNull(gatherers));
    }
    for (Senders.Sender sender = nextSender(); sender != null; sender = nextSender()) {
      sender.serve();
    }
  }

  /** Nothing moves, so no more messages will come from this scope. */
  private void reviewGatherers(Gatherers waiting) {
    if (!scope.isDoomed() && (keptTogether || !scope.mayLetGo())) {
      List<Gatherers.Oldest> oldest = waiting.oldest();
      if (oldest.stream().anyMatch(this::goesOn)) {
        return;
      }
      scope.fail(starvation(oldest.get(0)));
    }
    retain();
    if (isSecluded()) {
      waiting.discardAll();
    } else if (!scope.isDoomed()) {
      waiting.oldest().forEach(left -> left.node().parked().park(scope, scope.run().dutiesHeld()));
    }
    // Those still waiting now belong to no run.
    gathered = 0;
    underWay = 0;
    scope.finish();
  }

  private boolean goesOn(Gatherers.Oldest waiting) {
    try {
      Gatherer gatherer = waiting.gatherer();
      return gatherer.hasTimeout() || (madeTheMessages() && gatherer.sendLeftovers());
    } catch (RuntimeException | Error e) {
      scope.fail(waiting.node().blame(e));
      reviewIfDue();
      return true;
    }
  }

  /** Otherwise the run is one of many, and the messages wait for those of the others. */
  private boolean madeTheMessages() {
    return isSecluded() || senders != null;
  }

  private StepFailure starvation(Gatherers.Oldest waiting) {
    String reason =
        madeTheMessages()
            ? waiting.gatherer().shortfall()
            : "A message waits here for another run, while its own has uncommitted writes."
                + " Put a commit step before this node.";
    return waiting.node().blame(new FlowException(reason));
  }
}
