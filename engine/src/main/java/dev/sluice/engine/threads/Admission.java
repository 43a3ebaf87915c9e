package dev.sluice.engine.threads;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a burst of runs from taking a thread each. A run that holds nothing waits for a place at
 * the step, without a thread. One that holds something goes ahead, since those who have the places
 * may be waiting for it. For that reason too, a run that waits starts no other work meanwhile.
 */
public final class Admission {
  /** More than a connection's pool, so that a database is kept busy. */
  public static final int RUNS_AT_A_STEP = 64;

  private int jobs;
  private @Nullable Turn place;
  private @Nullable List<Runnable> waiting;

  /**
   * Starts a job of the run, now or from another thread. Each must {@link #leave}.
   *
   * @param places null if the run must not wait for others
   */
  public void enter(@Nullable Turn places, Runnable start) {
    Runnable next;
    synchronized (this) {
      jobs++;
      if (waiting != null) {
        waiting.add(start);
        return;
      }
      if (jobs > 1 || places == null) {
        next = start;
      } else {
        place = places;
        waiting = new ArrayList<>(List.of(start));
        next = () -> places.take(this::admit);
      }
    }
    next.run();
  }

  private void admit() {
    List<Runnable> starts;
    synchronized (this) {
      starts = Objects.requireNonNull(waiting);
      waiting = null;
    }
    starts.forEach(Runnable::run);
  }

  /** Gives the place up with the run's last job. */
  public void leave() {
    Turn held;
    synchronized (this) {
      if (--jobs > 0 || place == null) {
        return;
      }
      held = place;
      place = null;
    }
    held.release();
  }
}
