package dev.sluice.nodes.sql.cron;

import dev.sluice.jdbc.Dialect;
import dev.sluice.jdbc.MariaDbDialect;
import dev.sluice.jdbc.PostgresDialect;
import dev.sluice.nodes.sql.cron.config.ValueType;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A reading of a database's clock.
 *
 * @param oldestWriter when the oldest transaction began that has written and not yet ended
 * @param blindSpot says which transactions could not be seen, and how to change that
 */
record Moment(Instant now, @Nullable Instant oldestWriter, @Nullable String blindSpot) {
  private static final String POSTGRESQL =
      """
      select clock_timestamp(), min(xact_start) - interval '1 microsecond',
        count(*) - count(xact_start)
      from pg_stat_activity
      where backend_xid is not null and datname = current_database() and usesysid is not null
        and pid <> pg_backend_pid()\
      """;

  /**
   * InnoDB notes whole seconds, in the zone of the server's machine, and after a statement's start.
   */
  private static final String MARIADB_WRITERS =
      """
      select convert_tz(min(trx_started), 'SYSTEM', '+00:00') - interval 1 second
      from information_schema.innodb_trx
      where trx_rows_modified > 0 and trx_mysql_thread_id <> connection_id()\
      """;

  private static final int MARIADB_LACKS_PRIVILEGE = 1227;

  static Moment read(Connection connection, Dialect dialect, ZoneId zone) throws SQLException {
    if (dialect.isEmbedded()) {
      return new Moment(Instant.now(), null, null);
    }
    try (Statement statement = connection.createStatement()) {
      if (dialect instanceof PostgresDialect) {
        return readPostgres(statement, dialect);
      }
      if (dialect instanceof MariaDbDialect) {
        return readMariaDb(statement, dialect);
      }
      Instant now = time(statement, clockQuery(dialect), dialect, zone);
      return new Moment(Objects.requireNonNull(now), null, null);
    }
  }

  private static Moment readPostgres(Statement statement, Dialect dialect) throws SQLException {
    // A transaction keeps the first list of sessions that it has seen.
    statement.execute("select pg_stat_clear_snapshot(); " + POSTGRESQL);
    statement.getMoreResults();
    ResultSet row = statement.getResultSet();
    row.next();
    return new Moment(
        Objects.requireNonNull(time(row, 1, dialect, ZoneOffset.UTC)),
        time(row, 2, dialect, ZoneOffset.UTC),
        row.getLong(3) > 0 ? "Grant this connection's user the role pg_read_all_stats." : null);
  }

  private static Moment readMariaDb(Statement statement, Dialect dialect) throws SQLException {
    Instant now =
        Objects.requireNonNull(time(statement, "select utc_timestamp(6)", dialect, ZoneOffset.UTC));
    try {
      return new Moment(now, time(statement, MARIADB_WRITERS, dialect, ZoneOffset.UTC), null);
    } catch (SQLException e) {
      if (e.getErrorCode() != MARIADB_LACKS_PRIVILEGE) {
        throw e;
      }
      return new Moment(now, null, "Grant this connection's user the privilege PROCESS.");
    }
  }

  private static String clockQuery(Dialect dialect) {
    return switch (dialect.name()) {
      case "oracle" -> "select localtimestamp from dual";
      case "db2", "as400", "derby", "hsqldb" -> "values current_timestamp";
      case "informix-sqli", "informix-direct" -> "select current from systables where tabid = 1";
      case "firebird", "firebirdsql" -> "select localtimestamp from rdb$database";
      case "sap" -> "select current_timestamp from dummy";
      default -> "select current_timestamp";
    };
  }

  private static @Nullable Instant time(
      Statement statement, String query, Dialect dialect, ZoneId zone) throws SQLException {
    try (ResultSet row = statement.executeQuery(query)) {
      row.next();
      return time(row, 1, dialect, zone);
    }
  }

  private static @Nullable Instant time(ResultSet row, int column, Dialect dialect, ZoneId zone)
      throws SQLException {
    Object read = dialect.map(row.getMetaData(), column).reader().read(row, column);
    return ValueType.instant(read, zone);
  }

  /** The time from which rows may still appear that a snapshot taken now does not hold. */
  Instant settledUntil() {
    return oldestWriter != null && oldestWriter.isBefore(now) ? oldestWriter : now;
  }
}
