package dev.sluice.api.node;

/**
 * A node that never commits, never waits for a timer or another run, and reaches databases and
 * files only through the run's transaction. The runs of a durable trigger may share commits if
 * their flow has no other nodes. A {@link Step} that does not block need not say so.
 */
public interface SelfContained {

  /** Whether it holds with these options. */
  default boolean isSelfContained() {
    return true;
  }
}
