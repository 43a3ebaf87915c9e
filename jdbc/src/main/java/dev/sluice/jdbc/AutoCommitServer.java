package dev.sluice.jdbc;

import dev.sluice.api.FlowException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.mariadb.jdbc.util.constants.ServerStatus;

/**
 * Connections to MariaDB or MySQL that belong to no run: each statement commits at once. They are
 * not cleared between uses, so that a statement takes one round trip.
 */
public final class AutoCommitServer implements AutoCloseable {
  private static final Map<String, String> DRIVER_OPTIONS =
      Map.of(
          // The driver then quotes the values, so they may stand in any kind of statement.
          "useServerPrepStmts", "false",
          // The SQL comes from a message, and must not read this machine's files.
          "allowLocalInfile", "false");

  private final Connector connector;
  private final boolean likeSessions;
  private @Nullable Pool pool;

  /** What is done with one connection. */
  public interface Work<T> {
    T on(Connection connection, Dialect dialect) throws SQLException;
  }

  AutoCommitServer(Connector connector, boolean likeSessions) {
    this.connector = connector;
    this.likeSessions = likeSessions;
  }

  /** A server that is none of the project's connections. Its own time zone and SQL mode apply. */
  public static AutoCommitServer of(ConnectionSettings settings) {
    return new AutoCommitServer(
        new Connector(settings, AutoCommitServer.class.getClassLoader()), false);
  }

  /** Blocks. A transaction that the work leaves open is rolled back, and is an error. */
  public <T> T run(Work<T> work) {
    Pool connections = pool();
    Connection handle;
    try {
      handle = connections.borrow();
    } catch (SQLException e) {
      throw connector.failureToConnect(e);
    }
    try {
      return runOn(handle, connections, work);
    } catch (SQLException e) {
      throw connector.failure(e);
    }
  }

  private <T> T runOn(Connection handle, Pool connections, Work<T> work) throws SQLException {
    Connection connection = handle.unwrap(Connection.class);
    try {
      T result = work.on(connection, connector.dialect());
      if (holdsTransaction(connection)) {
        throw new FlowException(
            "The SQL leaves a transaction open, which was rolled back, as the next message may get another"
                + " connection. Put COMMIT in the same message, or use sql steps, which share the run's transaction.");
      }
      return result;
    } finally {
      if (connection.isClosed() || holdsTransaction(connection)) {
        connections.evict(handle);
      } else {
        handle.close();
      }
    }
  }

  private static boolean holdsTransaction(Connection connection) throws SQLException {
    return !connection.getAutoCommit()
        || (connection instanceof org.mariadb.jdbc.Connection mariaDb
            && (mariaDb.getContext().getServerStatus() & ServerStatus.IN_TRANSACTION) != 0);
  }

  private synchronized Pool pool() {
    if (pool == null) {
      pool = new Pool(connector, this::open, true);
    }
    return pool;
  }

  private Connection open() throws SQLException {
    String url = connector.settings().url();
    Connection connection =
        likeSessions
            ? connector.open(url, DRIVER_OPTIONS)
            : connector.openBare(url, DRIVER_OPTIONS);
    connection.setAutoCommit(true);
    return connection;
  }

  @Override
  public synchronized void close() {
    if (pool != null) {
      pool.close();
    }
  }
}
