package dev.sluice.nodes.core.script;

import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Lets the scripts of one flow file at a time use the global context, so that reading a value and
 * setting it again loses no update. A project has one, as a service.
 */
public final class GlobalTurn {
  /** After this a script loses its turn, so that an endless one holds up no other file. */
  private static final long LONGEST_NANOS = TimeUnit.SECONDS.toNanos(1);

  private @Nullable Object holder;
  private long takenAt;

  synchronized void take(Object taker) {
    try {
      while (holder != null && nanosLeft() > 0) {
        TimeUnit.NANOSECONDS.timedWait(this, nanosLeft());
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    holder = taker;
    takenAt = System.nanoTime();
  }

  private long nanosLeft() {
    return LONGEST_NANOS - (System.nanoTime() - takenAt);
  }

  synchronized void release(Object taker) {
    if (holder == taker) {
      holder = null;
      notifyAll();
    }
  }
}
