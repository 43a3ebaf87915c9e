package dev.sluice.jdbc;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import java.io.PrintWriter;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.SQLTransientConnectionException;
import java.time.Duration;
import java.util.logging.Logger;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** The idle connections to one server. Each is cleared of a run's state before the next has it. */
final class Pool {
  private static final int MOST_CONNECTIONS = 32;
  private static final Duration LONGEST_IDLE = Duration.ofMinutes(1);
  private static final Duration LONGEST_WAIT = Duration.ofMinutes(1);

  /** HikariCP reports why it cannot connect only when a wait ends, so the waits are short. */
  private static final Duration ONE_WAIT = Duration.ofMillis(250);

  private final Connector connector;
  private final HikariDataSource hikari;

  /** Makes a physical connection. */
  interface Opener {
    Connection open() throws SQLException;
  }

  Pool(Connector connector) {
    this(connector, connector::open, false);
  }

  Pool(Connector connector, Opener opener, boolean autoCommit) {
    this.connector = connector;
    HikariConfig config = new HikariConfig();
    config.setPoolName("sluice-" + connector.name());
    config.setDataSource(new Source(opener));
    config.setAutoCommit(autoCommit);
    config.setMinimumIdle(0);
    config.setMaximumPoolSize(MOST_CONNECTIONS);
    config.setIdleTimeout(LONGEST_IDLE.toMillis());
    config.setConnectionTimeout(ONE_WAIT.toMillis());
    config.setInitializationFailTimeout(-1);
    hikari = new HikariDataSource(config);
  }

  Lease lease() throws SQLException {
    Connection handle = borrow();
    // HikariCP's wrapper would drop a connection after errors that a savepoint can undo.
    return new Pooled(handle, handle.unwrap(Connection.class));
  }

  /** Closing the result gives it back as it is. */
  Connection borrow() throws SQLException {
    long start = System.nanoTime();
    while (System.nanoTime() - start < LONGEST_WAIT.toNanos()) {
      try {
        return hikari.getConnection();
      } catch (SQLTransientConnectionException timeout) {
        if (timeout.getCause() instanceof SQLException cause) {
          throw cause;
        }
      }
    }
    throw new SQLTransientConnectionException(
        "all of its %s connections have been busy for a minute. Run less in parallel."
            .formatted(MOST_CONNECTIONS));
  }

  void evict(Connection handle) {
    hikari.evictConnection(handle);
  }

  void close() {
    hikari.close();
  }

  private final class Pooled implements Lease {
    private final Connection handle;
    private final Connection connection;

    Pooled(Connection handle, Connection connection) {
      this.handle = handle;
      this.connection = connection;
    }

    @Override
    public Connection connection() {
      return connection;
    }

    @Override
    public void release(boolean changed) throws SQLException {
      boolean clean = false;
      try {
        clean = !connection.isClosed() && (connector.dialect().reset(connection) || !changed);
      } finally {
        if (clean) {
          handle.close();
        } else {
          hikari.evictConnection(handle);
        }
      }
    }
  }

  private record Source(Opener opener) implements DataSource {
    @Override
    public Connection getConnection() throws SQLException {
      return opener.open();
    }

    @Override
    public Connection getConnection(String user, String password) throws SQLException {
      throw new SQLFeatureNotSupportedException();
    }

    @Override
    public @Nullable PrintWriter getLogWriter() {
      return null;
    }

    @Override
    public void setLogWriter(PrintWriter out) {}

    @Override
    public int getLoginTimeout() {
      return 0;
    }

    @Override
    public void setLoginTimeout(int seconds) {}

    @Override
    public Logger getParentLogger() throws SQLFeatureNotSupportedException {
      throw new SQLFeatureNotSupportedException();
    }

    @Override
    public <T> T unwrap(Class<T> type) throws SQLException {
      throw new SQLFeatureNotSupportedException();
    }

    @Override
    public boolean isWrapperFor(Class<?> type) {
      return false;
    }
  }
}
