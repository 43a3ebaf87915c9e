package dev.sluice.jdbc;

import dev.sluice.api.FlowException;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Opens the physical connections of one named connection, and words their failures. */
final class Connector {
  private static final Pattern LOGIN_BEFORE_HOST =
      Pattern.compile("jdbc:(postgresql|mariadb)://[^/?]*@");

  private final ConnectionSettings settings;
  private final ClassLoader loader;
  private @Nullable Driver driver;
  private volatile Dialect dialect;

  Connector(ConnectionSettings settings, ClassLoader loader) {
    if (!settings.url().matches("(?s)jdbc:[\\w-]+:.*")) {
      throw new FlowException(
          settings + ": the url must be a JDBC URL, such as jdbc:postgresql://host/database.");
    }
    this.settings = settings;
    this.loader = loader;
    dialect = Dialect.of(settings.url());
  }

  String name() {
    return settings.name();
  }

  ConnectionSettings settings() {
    return settings;
  }

  String description() {
    return settings.toString();
  }

  /** Complete once a connection has been opened. */
  Dialect dialect() {
    return dialect;
  }

  Connection open() throws SQLException {
    return open(settings.url(), Map.of());
  }

  /** Opens a connection that is ready for a session. The user's properties win over defaults. */
  Connection open(String url, Map<String, String> defaults) throws SQLException {
    Connection connection = openBare(url, defaults);
    try {
      dialect = dialect.refine(connection);
      dialect.setUp(connection);
      return connection;
    } catch (SQLException e) {
      connection.close();
      throw e;
    }
  }

  /** Opens a connection, and leaves it as the server made it. */
  Connection openBare(String url, Map<String, String> defaults) throws SQLException {
    Properties properties = new Properties();
    properties.putAll(dialect.driverDefaults());
    properties.putAll(defaults);
    // Drivers disagree on whether the URL or a property wins.
    properties.keySet().removeIf(key -> isInUrl(key.toString(), url));
    properties.putAll(settings.properties());
    if (settings.user() != null) {
      properties.put("user", settings.user());
    }
    if (settings.password() != null) {
      properties.put("password", settings.password());
    }
    return connect(url, properties);
  }

  private static boolean isInUrl(String key, String url) {
    return url.contains("?" + key + "=")
        || url.contains("&" + key + "=")
        || url.contains(";" + key + "=");
  }

  private Connection connect(String url, Properties properties) throws SQLException {
    Driver found = driver();
    Connection connection;
    try {
      connection = found.connect(Drivers.urlFor(found, url), properties);
    } catch (RuntimeException e) {
      throw new SQLException("the driver refuses the url or a property: " + e.getMessage(), e);
    }
    if (connection == null) {
      throw new SQLException("the driver cannot read the url");
    }
    return connection;
  }

  private synchronized Driver driver() throws SQLException {
    if (driver == null) {
      driver = Drivers.find(settings.url(), loader);
    }
    return driver;
  }

  DatabaseException failure(SQLException cause) {
    // A batch's own message repeats the statement with its values.
    SQLException specific = Objects.requireNonNullElse(cause.getNextException(), cause);
    String reason = dialect.explain(specific).strip().replaceAll("\\s*\\R\\s*", " ");
    String end = reason.endsWith(".") || reason.endsWith("?") ? "" : ".";
    return new DatabaseException(
        description() + ": " + reason + end, specific, dialect.isPassing(specific));
  }

  /**
   * Passing whatever the reason, which is never the data of a run. Drivers repeat a URL that they
   * cannot use, and with it any password.
   */
  DatabaseException failureToConnect(SQLException cause) {
    DatabaseException failure = failure(cause);
    String message = failure.getMessage().replace(settings.url(), "(the url)");
    for (String secret : settings.secrets()) {
      message = message.replace(secret, "***");
    }
    if (LOGIN_BEFORE_HOST.matcher(settings.url()).lookingAt()) {
      message +=
          " The driver takes no login before the host: end the url in ?user=NAME&password=SECRET.";
    }
    return new DatabaseException(
        "Cannot open " + message,
        new SQLException(message, cause.getSQLState(), cause.getErrorCode()),
        true);
  }
}
