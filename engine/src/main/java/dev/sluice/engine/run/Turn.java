package dev.sluice.engine.run;

import java.util.ArrayDeque;
import java.util.Queue;

/** A lock that is waited for without a thread, first come first served. */
final class Turn {
  private final Queue<Runnable> waiting = new ArrayDeque<>(1);
  private boolean taken;

  /**
   * Calls back, now or from whichever thread releases the turn, once it is the caller's. The
   * callback must be brief.
   */
  void take(Runnable then) {
    synchronized (this) {
      if (taken) {
        waiting.add(then);
        return;
      }
      taken = true;
    }
    then.run();
  }

  synchronized boolean isTaken() {
    return taken;
  }

  void release() {
    Runnable next;
    synchronized (this) {
      next = waiting.poll();
      taken = next != null;
    }
    if (next != null) {
      next.run();
    }
  }
}
