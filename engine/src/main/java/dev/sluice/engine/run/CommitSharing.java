package dev.sluice.engine.run;

import dev.sluice.api.node.BlockingStep;
import dev.sluice.api.node.SelfContained;
import dev.sluice.api.node.Step;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Lets the brief runs of one trigger share commits, as a commit costs more than such a run. A run
 * that has succeeded leaves its open work here as a {@link SharedCommit}, and the trigger's next
 * run takes it up. Confined to the serial executor.
 */
final class CommitSharing {
  /** After a run that took longer, the next would keep it waiting as long for its commit. */
  private static final Duration BRIEF = Duration.ofMillis(100);

  /** Where one file's rows were refused, more are likely to be, and each undoes many runs. */
  private static final int WARY_RUNS = 10_000;

  private final LiveNode trigger;
  private final boolean isPossible;
  private @Nullable SharedCommit offered;
  private int toRepeatAlone;
  private int toSendAtOnce;

  CommitSharing(LiveNode trigger) {
    this.trigger = trigger;
    this.isPossible =
        !trigger.file().engine().surroundings().isDryRun()
            && trigger.flow().nodes().stream().allMatch(each -> isSelfContained(each.options()));
  }

  private static boolean isSelfContained(Record options) {
    if (options instanceof SelfContained declared) {
      return declared.isSelfContained();
    }
    return options instanceof Step && !(options instanceof BlockingStep);
  }

  long nowMillis() {
    return trigger.file().engine().surroundings().clock().millis();
  }

  /** Whether the run of an event that began at that time may leave its commit to the next. */
  boolean allows(long startMillis) {
    return isPossible && toRepeatAlone == 0 && nowMillis() - startMillis < BRIEF.toMillis();
  }

  /** Gives open work to the run that the trigger begins now, or else to one that only commits. */
  void offer(SharedCommit work, Runnable makeRoom) {
    offered = work;
    makeRoom.run();
    if (offered != null) {
      Envelope last = trigger.beginRun(null, null);
      handTo(last.transaction());
      last.drop();
    }
  }

  /** Has the transaction of a new run go on with the work on offer, if there is any. */
  void handTo(Transaction next) {
    SharedCommit work = offered;
    offered = null;
    if (work != null) {
      next.inherit(work.nextShare(toSendAtOnce == 0));
    }
  }

  void eventBegan() {
    toRepeatAlone = Math.max(0, toRepeatAlone - 1);
    toSendAtOnce = Math.max(0, toSendAtOnce - 1);
  }

  /**
   * An event was undone along with others. It commits alone next time, so a fault finds its run.
   */
  void eventPostponed() {
    toRepeatAlone = Math.max(toRepeatAlone, 1) + 1;
    toSendAtOnce = WARY_RUNS;
  }
}
