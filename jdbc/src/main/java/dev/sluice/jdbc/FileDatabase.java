package dev.sluice.jdbc;

import dev.sluice.api.FlowException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** A SQLite or DuckDB file. Its writers queue, and if it is fresh its runs take turns. */
final class FileDatabase extends Database {
  private static final Duration LONGEST_WAIT = Duration.ofMinutes(1);
  private static final long MILLIS_BETWEEN_CHECKS = 1000;

  private final EmbeddedUrl url;
  private final Path home;
  private final boolean fresh;
  private final Semaphore writers = new Semaphore(1, true);

  FileDatabase(Connector connector, EmbeddedUrl url, Path home, boolean fresh) {
    super(connector);
    this.url = url;
    this.home = home;
    this.fresh = fresh;
  }

  @Override
  public boolean isOnePerRun() {
    return fresh;
  }

  @Override
  public Session open() {
    Path file = url.file(home);
    FreshFile claim = fresh ? FreshFile.claim(file) : null;
    try {
      Path folder = file.getParent();
      if (folder != null && !Files.isDirectory(folder)) {
        throw new SQLException("there is no folder " + folder);
      }
      Connection connection = connector.open(url.at(file), connector.dialect().fileDefaults(home));
      return new Session(connector, new Opened(connection, claim));
    } catch (SQLException e) {
      if (claim != null) {
        claim.release();
      }
      throw connector.failureToConnect(e);
    }
  }

  private final class Opened implements Lease {
    private final Connection connection;
    private final @Nullable FreshFile claim;

    Opened(Connection connection, @Nullable FreshFile claim) {
      this.connection = connection;
      this.claim = claim;
    }

    @Override
    public Connection connection() {
      return connection;
    }

    @Override
    public void awaitWriting(BooleanSupplier cancelled) {
      long start = System.nanoTime();
      try {
        while (!writers.tryAcquire(MILLIS_BETWEEN_CHECKS, TimeUnit.MILLISECONDS)) {
          if (cancelled.getAsBoolean() || System.nanoTime() - start > LONGEST_WAIT.toNanos()) {
            throw FlowException.passing(
                description()
                    + " allows one writer at a time, and another transaction has not ended."
                    + " Put a commit step after its writes.",
                null);
          }
        }
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw FlowException.passing("Waiting for " + description() + " was interrupted.", e);
      }
    }

    @Override
    public void endWriting() {
      writers.release();
    }

    @Override
    public void release(boolean changed) throws SQLException {
      try {
        connection.close();
      } finally {
        if (claim != null) {
          claim.release();
        }
      }
    }
  }
}
