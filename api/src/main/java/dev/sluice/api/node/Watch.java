package dev.sluice.api.node;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Asks for a message whenever something happens at other nodes of the same tab or subflow.
 *
 * @param nodes their ids, or null for all
 * @param ownGroupOnly only nodes in the watcher's group
 * @param uncaughtOnly only errors that no other watcher gets
 * @param handles whether an error that arrives here no longer counts as its run's failure
 */
public record Watch(
    Event event,
    @Nullable Set<String> nodes,
    boolean ownGroupOnly,
    boolean uncaughtOnly,
    boolean handles) {
  /** What can be watched. */
  public enum Event {
    /** A copy of the failed message with {@code error}, in a new run. */
    ERROR,
    /** A message with {@code status}, in a new run. */
    STATUS,
    /** A copy of the finished message with {@code complete}, in its own run. */
    COMPLETE
  }
}
