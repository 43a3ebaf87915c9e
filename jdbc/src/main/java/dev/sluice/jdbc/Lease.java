package dev.sluice.jdbc;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.function.BooleanSupplier;

/** A JDBC connection while one session has it, with the rules of the database behind it. */
interface Lease {
  Connection connection();

  /** Waits until this session may write, or gives up once it is cancelled. */
  default void awaitWriting(BooleanSupplier cancelled) {}

  /** Follows each {@link #awaitWriting} that returned, when the transaction has ended. */
  default void endWriting() {}

  /** Whether the database is there to be looked at, so that a failed run's work should stay. */
  default boolean keepsFailedWork() {
    return false;
  }

  /**
   * Gives the connection back, with no transaction open.
   *
   * @param changed whether statements may have left state in it
   */
  void release(boolean changed) throws SQLException;
}
