package dev.sluice.jdbc;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * A database behind a driver. The first session has a connection of its own, so that a process with
 * one run never pays for starting a pool.
 */
final class ServerDatabase extends Database {
  private final AtomicBoolean reached = new AtomicBoolean();
  private @Nullable Pool pool;

  ServerDatabase(Connector connector) {
    super(connector);
  }

  @Override
  public Session open() {
    try {
      Lease lease = reached.get() ? pool().lease() : new Direct(connector.open());
      reached.set(true);
      return new Session(connector, lease);
    } catch (SQLException e) {
      throw connector.failureToConnect(e);
    }
  }

  private synchronized Pool pool() {
    if (pool == null) {
      pool = new Pool(connector);
    }
    return pool;
  }

  @Override
  synchronized void close() {
    if (pool != null) {
      pool.close();
    }
  }

  private record Direct(Connection connection) implements Lease {
    @Override
    public void release(boolean changed) throws SQLException {
      connection.close();
    }
  }
}
