package dev.sluice.engine.run;

import dev.sluice.api.node.Caller;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The runs that follow from one {@link Caller}'s first, and their parked messages. It keeps the
 * first run among its file's active scopes for as long as any of them may answer. Confined to the
 * file's serial executor.
 */
final class Errand {
  private final Caller caller;
  private @Nullable RunScope first;
  private int runs;
  private int parked;
  private int parkedForEver;
  private boolean failed;
  private boolean over;

  Errand(Caller caller) {
    this.caller = caller;
  }

  /** Takes on a run. False if the errand is over, or belongs to another file. */
  boolean join(RunScope root) {
    if (first == null) {
      first = root;
      var unused = root.run().trace().join();
    }
    if (first.file() != root.file() || over) {
      return false;
    }
    runs++;
    return true;
  }

  void runEnded(RunScope root) {
    runs--;
    failed |= root.error() != null;
    if (root != first) {
      root.file().active().remove(root);
    }
    review();
  }

  /**
   * Notes a message that has left its run.
   *
   * @param forEver whether only other messages can set it going again, which a failure may have
   *     lost
   */
  void messageParked(boolean forEver) {
    parked++;
    parkedForEver += forEver ? 1 : 0;
  }

  void messageReturned(boolean forEver) {
    parked--;
    parkedForEver -= forEver ? 1 : 0;
    review();
  }

  /** Ends it whatever is left, as its time is up. */
  void abandon() {
    failed = true;
    end();
  }

  private void review() {
    int mayAnswer = failed ? parked - parkedForEver : parked;
    if (runs == 0 && (mayAnswer == 0 || !caller.isWaiting())) {
      end();
    }
  }

  private void end() {
    if (over) {
      return;
    }
    over = true;
    if (failed && caller.isWaiting()) {
      caller.giveUp();
    } else if (caller.isWaiting()) {
      caller.leftWaiting();
    }
    RunScope root = Objects.requireNonNull(first);
    root.run().trace().release();
    root.file().active().remove(root);
  }
}
