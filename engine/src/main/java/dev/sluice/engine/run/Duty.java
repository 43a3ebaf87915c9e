package dev.sluice.engine.run;

import dev.sluice.api.FlowException;
import dev.sluice.api.Message;
import dev.sluice.api.node.Outcome;
import dev.sluice.api.progress.Occurrence;
import dev.sluice.api.transaction.RunFiles;
import dev.sluice.engine.commit.Advance;
import dev.sluice.engine.history.RunStatus;
import dev.sluice.engine.history.Trace;
import dev.sluice.engine.state.Mark;
import dev.sluice.engine.state.Post;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One event of a durable trigger, until it is done. The runs and parked messages that stem from it
 * hold it, and the last run acknowledges it in its commit. Confined to the serial executor.
 */
final class Duty {

  private final long startMillis;
  private final TriggerLedger ledger;
  private final Occurrence occurrence;
  private final Post post;
  private final Trace trace;
  private final @Nullable Launch launch;
  private int holders;
  private @Nullable FlowException error;
  private @Nullable Message result;
  private boolean postponed;
  private boolean acknowledged;
  private boolean roomMade;

  Duty(
      TriggerLedger ledger,
      Occurrence occurrence,
      Post post,
      @Nullable Launch launch,
      Trace trace) {
    this.trace = trace;
    this.post = post;
    this.ledger = ledger;
    this.occurrence = occurrence;
    this.launch = launch;
    this.startMillis = sharing().nowMillis();
  }

  Trace trace() {
    return trace;
  }

  List<Mark> marksOfRetry() {
    return ledger.marksOf(occurrence.marksOfRetry());
  }

  void hold() {
    holders++;
  }

  /** Whether the one holder that is left has only to commit. */
  boolean awaitsOnlyOne() {
    return holders == 1 && isSound();
  }

  private boolean isSound() {
    return error == null && !postponed;
  }

  /** The trigger's progress. Called on a worker. */
  Advance acknowledge(RunFiles files) {
    if (!isRecorded()) {
      return Advance.NONE;
    }
    return new Advance(ledger.marksOf(occurrence.acknowledge(files)), ledger.claims(), true, post);
  }

  /** Whether its acknowledgement is part of a commit. */
  boolean isRecorded() {
    return occurrence.keeper() == Occurrence.Keeper.LEDGER;
  }

  /** Whether it would be done again after a crash. */
  boolean isDurable() {
    return occurrence.keeper() != Occurrence.Keeper.NOBODY;
  }

  boolean isRedelivery() {
    return occurrence.isRedelivery();
  }

  /** Called on a worker. */
  boolean allowsDeleting(Path file) {
    return occurrence.allowsDeleting(file);
  }

  /** Whether the trigger's next run would begin at once, and may share this one's commit. */
  boolean mayShareCommit() {
    return !roomMade && sharing().allows(startMillis) && occurrence.hasFollower();
  }

  CommitSharing sharing() {
    return ledger.sharing();
  }

  void runEnded(Outcome outcome, boolean acknowledgedByRun) {
    acknowledged |= acknowledgedByRun;
    if (outcome.result() != null) {
      result = outcome.result();
    }
    release(outcome.error());
  }

  void runPostponed() {
    postponed = true;
    sharing().eventPostponed();
    release(null);
  }

  /** Ends one hold, with the failure that it has met, if any. */
  void release(@Nullable FlowException failure) {
    if (error == null) {
      error = failure;
    }
    if (--holders > 0) {
      // After a failure the trigger must hear of it before it goes on.
      if (isSound()) {
        ledger.guarded(occurrence::parked);
        makeRoom();
      }
    } else if (isSound() && !acknowledged && isRecorded()) {
      ledger.beginRun(this, launch).drop();
    } else {
      tell();
      makeRoom();
    }
  }

  private void tell() {
    FlowException failure = error;
    endTrace();
    if (launch != null && !postponed) {
      launch.eventEnded(new Outcome(failure == null ? result : null, failure));
    }
    if (postponed) {
      ledger.guarded(occurrence::postponed);
    } else if (failure == null || ledger.isDryRun()) {
      // A dry run must set nothing aside, and has stored no mark.
      ledger.guarded(occurrence::succeeded);
    } else {
      ledger.guarded(() -> occurrence.failed(failure));
    }
  }

  private void endTrace() {
    if (postponed) {
      trace.discard();
    } else if (error instanceof StepFailure failure) {
      // It may stem from another event's run, into which this one's message was merged.
      Tracing.failed(trace, RunStatus.FAILED, failure);
      if (occurrence.keeper() == Occurrence.Keeper.SENDER) {
        trace.settleWithSender(failure.isPassing());
      }
    }
    trace.release();
  }

  /** Lets the trigger begin its next event. Further calls do nothing. */
  void makeRoom() {
    if (!roomMade) {
      roomMade = true;
      ledger.guarded(occurrence::makeRoom);
    }
  }
}
