package dev.sluice.engine.threads;

import java.util.ArrayDeque;
import java.util.Queue;

/** A lock that is waited for without a thread, first come first served. */
public final class Turn {
  private final Queue<Runnable> waiting = new ArrayDeque<>(1);
  private int free;

  public Turn() {
    this(1);
  }

  /** One that so many may have at once. */
  public Turn(int places) {
    free = places;
  }

  /**
   * Calls back, now or from whichever thread releases the turn, once it is the caller's. The
   * callback must be brief.
   */
  public void take(Runnable then) {
    synchronized (this) {
      if (free == 0) {
        waiting.add(then);
        return;
      }
      free--;
    }
    then.run();
  }

  public synchronized boolean isTaken() {
    return free == 0;
  }

  public void release() {
    Runnable next;
    synchronized (this) {
      next = waiting.poll();
      if (next == null) {
        free++;
      }
    }
    if (next != null) {
      next.run();
    }
  }
}
