package dev.sluice.testing.servers;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import java.util.UUID;

/**
 * An empty database of one test's own, dropped on close.
 *
 * <p>{@link #execute}, {@link #query} and {@link #one} each use a new session in UTC, so they see
 * only what has been committed.
 */
public final class TestDatabase implements AutoCloseable {
  private static final String USER = "sluice";
  private static final String PASSWORD = "sluice";

  private final Server server;
  private final String name;

  private TestDatabase(Server server, String name) {
    this.server = server;
    this.name = name;
  }

  public static TestDatabase create(Server server) {
    String name = "test_" + UUID.randomUUID().toString().replace("-", "");
    TestDatabase database = new TestDatabase(server, name);
    database.executeIn(server.systemDatabase(), server.createDatabase(name));
    return database;
  }

  public Server server() {
    return server;
  }

  public String url() {
    return server.url(name);
  }

  public String user() {
    return USER;
  }

  public String password() {
    return PASSWORD;
  }

  /** The connection as a one-line mapping for {@code sluice.yaml}. */
  public String yaml() {
    return "{url: \"%s\", user: %s, password: %s}".formatted(url(), USER, PASSWORD);
  }

  /** A connection with the driver's default settings, which the caller closes. */
  public Connection connect() {
    try {
      return DriverManager.getConnection(url(), USER, PASSWORD);
    } catch (SQLException e) {
      throw new IllegalStateException("Cannot connect to " + url(), e);
    }
  }

  /** Runs and commits one or more statements. */
  public void execute(String sql) {
    executeIn(name, sql);
  }

  /** The rows of a query, each cell as the server's text and NULL as {@code "NULL"}. */
  public List<List<String>> query(String sql) {
    try (Connection session = openSession(name);
        Statement statement = session.createStatement()) {
      statement.execute(server.sessionSettings());
      try (ResultSet result = statement.executeQuery(sql)) {
        return rowsOf(result);
      }
    } catch (SQLException e) {
      throw failure(sql, e);
    }
  }

  /** The only cell of a query's only row. */
  public String one(String sql) {
    List<List<String>> rows = query(sql);
    if (rows.size() != 1 || rows.get(0).size() != 1) {
      throw new IllegalStateException("Expected one value but got " + rows + " from: " + sql);
    }
    return rows.get(0).get(0);
  }

  @Override
  public void close() {
    executeIn(server.systemDatabase(), server.dropDatabase(name));
  }

  @Override
  public String toString() {
    return server + " " + name;
  }

  private void executeIn(String database, String sql) {
    try (Connection session = openSession(database);
        Statement statement = session.createStatement()) {
      statement.execute(server.sessionSettings());
      statement.execute(sql);
    } catch (SQLException e) {
      throw failure(sql, e);
    }
  }

  private Connection openSession(String database) throws SQLException {
    Properties properties = new Properties();
    properties.setProperty("user", USER);
    properties.setProperty("password", PASSWORD);
    if (server == Server.MARIADB) {
      properties.setProperty("allowMultiQueries", "true");
    }
    return DriverManager.getConnection(server.url(database), properties);
  }

  private IllegalStateException failure(String sql, SQLException cause) {
    return new IllegalStateException(server + ": " + cause.getMessage() + " in: " + sql, cause);
  }

  private static List<List<String>> rowsOf(ResultSet result) throws SQLException {
    int width = result.getMetaData().getColumnCount();
    List<List<String>> rows = new ArrayList<>();
    while (result.next()) {
      List<String> cells = new ArrayList<>(width);
      for (int column = 1; column <= width; column++) {
        cells.add(Objects.requireNonNullElse(result.getString(column), "NULL"));
      }
      rows.add(cells);
    }
    return rows;
  }
}
