package dev.sluice.engine.run;

import dev.sluice.api.Message;
import dev.sluice.api.node.Delivery;
import dev.sluice.api.node.Gatherer;
import dev.sluice.api.node.Timer;
import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * How a delivery waits: for a timer, for other messages, or for room to send. A parked message
 * leaves its run if nothing holds it there, and then goes on in a new one.
 */
abstract class StepWaits extends StepWork {
  /** Null where none was received, or nothing needs it any more. */
  @Nullable Message message;

  private State state = State.OPEN;
  private @Nullable Gatherer gatherer;
  private @Nullable Room room;
  private boolean parkedForEver;

  private enum State {
    OPEN,
    /** Parked for a timer, and still part of its run. */
    TIMED,
    /** Parked for more messages, and still part of its run. */
    GATHERED,
    /** Parked, and no longer part of any run. */
    LET_GO,
    ENDED
  }

  StepWaits(RunScope scope, LiveNode node, @Nullable Message message) {
    super(scope, node);
    this.message = message;
  }

  /** Stops counting the time that the message spends at its node. */
  abstract void stopClock();

  @Override
  public void park() {
    if (staysWhenParked(mustStayOnTimer())) {
      state = State.TIMED;
      scope.traffic().timerStarted();
    }
  }

  @Override
  public void parkInLine() {
    var unused = staysWhenParked(mustStayOnTimer());
  }

  @Override
  public void parkForMore(Gatherer waitingWith) {
    if (state == State.OPEN) {
      parkedForEver = !waitingWith.hasTimeout();
    }
    if (staysWhenParked(scope.traffic().isKeptTogether())) {
      state = State.GATHERED;
      gatherer = waitingWith;
      scope.traffic().gather(node, waitingWith);
    }
  }

  @Override
  public void parkForMore() {
    parkForMore(node.receiverAsGatherer);
  }

  /** A flow's timeout would otherwise not count the time that its messages wait. */
  private boolean mustStayOnTimer() {
    return isStreamedPart() || scope.run().hasDeadline();
  }

  /**
   * Once parts are joined again the message may leave, or a polling loop would be an endless run.
   */
  private boolean isStreamedPart() {
    return scope.traffic().isKeptTogether() && message != null && message.get("parts") != null;
  }

  /** Lets the message leave its run if it may. False if it has, or was parked before. */
  private boolean staysWhenParked(boolean mustStay) {
    if (state != State.OPEN) {
      return false;
    }
    leaveRoom();
    if (!isMessageNeededWhenDone()) {
      message = null;
    }
    if (mustStay || !scope.mayLetGo()) {
      return true;
    }
    state = State.LET_GO;
    stopClock();
    node.parked().park(this, scope.run().dutiesHeld());
    Errand errand = scope.run().errand();
    if (errand != null) {
      errand.messageParked(parkedForEver);
    }
    scope.traffic().release();
    return false;
  }

  private boolean isMessageNeededWhenDone() {
    return node.passesInputOn() || node.file().watchers().watchCompletionOf(node);
  }

  @Override
  public boolean standsFor(Delivery other) {
    if (!(other instanceof StepWaits later) || later.scope != scope || isMessageNeededWhenDone()) {
      return false;
    }
    return state == State.GATHERED
        || (state == State.LET_GO && !scope.traffic().isKeptTogether() && scope.mayLetGo());
  }

  @Override
  public Object lane() {
    return scope.traffic().isSecluded() ? scope : node;
  }

  @Override
  public void keepTogether() {
    scope().traffic().keepTogether();
  }

  @Override
  public void whenRoom(Runnable send) {
    Runnable unlessCutOff = () -> resume(isCutOff() ? this::drop : send);
    if (room == null) {
      room = new Room(scope(), node);
      room.awaitFirst(unlessCutOff);
    } else {
      room.awaitAgain(unlessCutOff);
    }
  }

  @Override
  public boolean isCutOff() {
    boolean streamFailed = scope.traffic().isKeptTogether() && scope.isDoomed();
    return isInRun() && (streamFailed || scope.isCancelled());
  }

  private void leaveRoom() {
    Room claimed = room;
    room = null;
    if (claimed != null) {
      claimed.leave();
    }
  }

  @Override
  public Timer after(Duration delay, Runnable then) {
    return node.services().after(delay, () -> resume(isCutOff() ? this::drop : then));
  }

  /** A message of a scope that was stopped stays in it for good, where it can cause nothing. */
  final boolean isInRun() {
    return state == State.OPEN
        || (state != State.LET_GO && (!scope.isFinished() || scope.isStopped()));
  }

  /** A handle on a new run that goes on where this one left off. */
  final Envelope successor() {
    Envelope successor =
        node.followRun(
            node.file().engine().launcher().foreground(),
            null,
            scope.run(),
            node.parked().of(parkedAs()));
    node.parked().sentIn(successor.scope.run());
    successor.scope.variables().inherit(scope.variables());
    return successor;
  }

  @Override
  final RunScope scope() {
    if (state != State.ENDED && !isInRun()) {
      stopClock();
      RunScope next = successor().scope;
      leaveParking();
      parkedForEver = false;
      scope = next;
      state = State.OPEN;
    }
    return scope;
  }

  final boolean hasEnded() {
    return state == State.ENDED;
  }

  /** Ends the delivery, and gives up whatever it waits for. */
  final void end() {
    if (state == State.GATHERED && isInRun()) {
      scope.traffic().ungather(node, Objects.requireNonNull(gatherer));
    } else if (state == State.TIMED) {
      scope.traffic().timerEnded();
    }
    leaveRoom();
    leaveParking();
    state = State.ENDED;
  }

  /** Messages that were still gathered when their run ended left it together. */
  private Object parkedAs() {
    return state == State.GATHERED ? scope : this;
  }

  private void leaveParking() {
    if (state != State.ENDED && !isInRun()) {
      node.parked().unpark(parkedAs());
    }
    Errand errand = state == State.LET_GO ? scope.run().errand() : null;
    if (errand != null) {
      // It may stop this very node, which must not find the message still parked.
      state = State.ENDED;
      errand.messageReturned(parkedForEver);
    }
  }
}
