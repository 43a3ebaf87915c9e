package dev.sluice.engine.state;

import dev.sluice.api.FlowException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteConfig;

/**
 * The project's own database. It is made when something is first stored, and brought up to date
 * when opened.
 */
public final class StateDatabase implements AutoCloseable {
  private static final int BUSY_MILLIS = 30_000;

  private final Path file;
  private @Nullable Connection connection;

  /** One statement with its values. */
  public record Write(String sql, List<Object> values) {
    public static Write of(String sql, Object... values) {
      return new Write(sql, List.of(values));
    }
  }

  /** Reads the current row. */
  public interface RowReader<T> {
    T read(ResultSet row) throws SQLException;
  }

  public StateDatabase(Path stateFolder) {
    this.file = stateFolder.resolve("state.db");
  }

  public synchronized <T> List<T> query(String sql, RowReader<T> reader, Object... values) {
    if (connection == null && !Files.exists(file)) {
      return List.of();
    }
    try (PreparedStatement statement = prepare(Write.of(sql, values));
        ResultSet rows = statement.executeQuery()) {
      List<T> found = new ArrayList<>();
      while (rows.next()) {
        found.add(reader.read(rows));
      }
      return found;
    } catch (SQLException e) {
      throw failure("read", e);
    }
  }

  /** Makes all the changes durable, or none. */
  public synchronized void write(Collection<Write> changes) {
    try {
      inTransaction(
          connection(),
          () -> {
            for (Write change : changes) {
              try (PreparedStatement statement = prepare(change)) {
                statement.executeUpdate();
              }
            }
          });
    } catch (SQLException e) {
      throw failure("write", e);
    }
  }

  interface Work {
    void run() throws SQLException;
  }

  static void inTransaction(Connection connection, Work work) throws SQLException {
    try (Statement control = connection.createStatement()) {
      control.execute("begin immediate");
      try {
        work.run();
        control.execute("commit");
      } catch (SQLException | RuntimeException e) {
        rollBack(control, e);
        throw e;
      }
    }
  }

  private static void rollBack(Statement control, Exception cause) {
    try {
      control.execute("rollback");
    } catch (SQLException alreadyUndone) {
      cause.addSuppressed(alreadyUndone);
    }
  }

  private PreparedStatement prepare(Write change) throws SQLException {
    PreparedStatement statement = connection().prepareStatement(change.sql());
    for (int i = 0; i < change.values().size(); i++) {
      statement.setObject(i + 1, change.values().get(i));
    }
    return statement;
  }

  private Connection connection() throws SQLException {
    if (connection == null) {
      connection = open();
    }
    return connection;
  }

  private Connection open() throws SQLException {
    try {
      StateFolder.prepare(Objects.requireNonNull(file.getParent()));
    } catch (IOException e) {
      throw FlowException.io("make", file, e);
    }
    SQLiteConfig config = new SQLiteConfig();
    config.setBusyTimeout(BUSY_MILLIS);
    config.setJournalMode(SQLiteConfig.JournalMode.WAL);
    config.setSynchronous(SQLiteConfig.SynchronousMode.FULL);
    Connection opened = config.createConnection("jdbc:sqlite:" + file.toUri());
    try {
      Migrations.apply(opened, file.toString());
      return opened;
    } catch (SQLException | RuntimeException e) {
      opened.close();
      throw e;
    }
  }

  private FlowException failure(String verb, SQLException cause) {
    return FlowException.passing("Cannot " + verb + " " + file + ": " + cause.getMessage(), cause);
  }

  @Override
  public synchronized void close() {
    try (Connection open = connection) {
      connection = null;
    } catch (SQLException e) {
      throw failure("close", e);
    }
  }
}
