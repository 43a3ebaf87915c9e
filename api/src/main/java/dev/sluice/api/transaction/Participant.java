package dev.sluice.api.transaction;

import dev.sluice.api.FlowException;

/**
 * A resource's part in one transaction. The engine calls it from workers, one at a time, except for
 * {@link #cancel}. Failures are {@link FlowException}s.
 */
public interface Participant {
  /** Does what must be durable before any participant commits. A rollback may still follow. */
  default void prepare() {}

  /** Makes the open work permanent. More work may follow. */
  void commit();

  /** Undoes the open work. */
  void rollback();

  /** Marks the present state. Savepoints end innermost first, or all at once with a commit. */
  Savepoint savepoint();

  boolean hasUncommittedWrites();

  /** Stops what another thread is doing with it, if anything. Does not throw. */
  void cancel();

  /** Gives the resource back, after the last commit or rollback. */
  void close();
}
