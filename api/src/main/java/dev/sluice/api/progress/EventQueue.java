package dev.sluice.api.progress;

import dev.sluice.api.node.Delivery;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The stored events of one name, for the trigger that takes them. All but {@link #begin} block. */
public interface EventQueue {

  /**
   * An event that waits.
   *
   * @param id grows in the order of their commits, and is never used again
   */
  record Event(long id, @Nullable Object body, int failures) {}

  /**
   * Like {@link Ledger#open}: takes the queue, and settles the runs that were cut off.
   *
   * @param arrived called on any thread when this process has added events
   */
  void open(Runnable arrived);

  /** The next few that wait, oldest first. */
  List<Event> after(long id);

  /** An event, if it still waits. */
  Optional<Event> find(long id);

  /** Counts a failure. An event that is set aside waits no longer, and is kept. */
  void noteFailure(Event event, String reason, boolean setAside);

  /** Starts a run, whose last commit removes the event. Call it on the serial executor. */
  Delivery begin(Event event, Occurrence occurrence);
}
