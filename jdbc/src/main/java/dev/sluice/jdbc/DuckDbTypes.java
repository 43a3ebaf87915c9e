package dev.sluice.jdbc;

import static dev.sluice.api.rows.ColumnType.OPEN;

import dev.sluice.api.rows.ColumnType;
import dev.sluice.api.rows.ColumnType.Kind;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** DuckDB's types. */
final class DuckDbTypes {
  private static final int DIGITS_OF_64_BITS = 20;
  private static final int DIGITS_OF_128_BITS = 39;
  private static final int LAST_YEAR = 294_247;
  private static final LocalDateTime EPOCH = LocalDate.EPOCH.atStartOfDay();
  private static final List<LocalDateTime> NANO_INFINITIES =
      List.of(EPOCH.plusNanos(Long.MAX_VALUE), EPOCH.minusNanos(Long.MAX_VALUE));

  private DuckDbTypes() {}

  static Mapping map(Dialect dialect, ResultSetMetaData result, int column) throws SQLException {
    String name = result.getColumnTypeName(column);
    if (name.equals("ENUM")) {
      // The driver does not tell the labels.
      return Mapping.text(Kind.TEXT, OPEN);
    }
    if (name.equals("\"NULL\"")) {
      return new Mapping(ColumnType.ANY, ResultSet::getObject);
    }
    Mapping mapping =
        name.matches("DECIMAL\\(\\d+, ?\\d+\\)")
            ? Mapping.decimal(result.getPrecision(column), result.getScale(column))
            : map(name);
    return mapping.declaredAs(dialect, name);
  }

  private static Mapping map(String name) {
    return switch (name) {
      case "BOOLEAN" -> Mapping.bool();
      case "TINYINT" -> Mapping.integer(8);
      case "SMALLINT", "UTINYINT" -> Mapping.integer(16);
      case "INTEGER", "USMALLINT" -> Mapping.integer(32);
      case "BIGINT", "UINTEGER" -> Mapping.integer(64);
      case "UBIGINT" -> Mapping.decimal(DIGITS_OF_64_BITS, 0);
      case "HUGEINT", "UHUGEINT" -> Mapping.decimal(DIGITS_OF_128_BITS, 0);
      case "FLOAT" -> Mapping.floating(32);
      case "DOUBLE" -> Mapping.floating(64);
      case "VARCHAR" -> Mapping.text(Kind.TEXT, OPEN);
      case "BLOB" -> Mapping.bytes(OPEN);
      case "DATE" -> time(Kind.DATE, OPEN, DuckDbTypes::readDate);
      case "TIME" -> time(Kind.TIME, 6, DuckDbTypes::readTime);
      case "TIME_NS" -> time(Kind.TIME, 9, DuckDbTypes::readTime);
      case "TIMESTAMP_S" -> time(Kind.TIMESTAMP, 0, DuckDbTypes::readTimestamp);
      case "TIMESTAMP_MS" -> time(Kind.TIMESTAMP, 3, DuckDbTypes::readTimestamp);
      case "TIMESTAMP" -> time(Kind.TIMESTAMP, 6, DuckDbTypes::readMicros);
      case "TIMESTAMP_NS" -> time(Kind.TIMESTAMP, 9, DuckDbTypes::readTimestamp);
      case "TIMESTAMP WITH TIME ZONE" -> time(Kind.TIMESTAMP_WITH_ZONE, 6, DuckDbTypes::readZoned);
      case "JSON" -> Mapping.text(Kind.JSON, OPEN);
      default -> Mapping.text(Kind.OTHER, OPEN);
    };
  }

  private static Mapping time(Kind kind, int scale, ValueReader reader) {
    return new Mapping(ColumnType.of(kind, OPEN, scale), reader);
  }

  /** Asked for a LocalDate by name, the driver drops the era. */
  private static @Nullable Object readDate(ResultSet result, int column) throws SQLException {
    LocalDate date = (LocalDate) result.getObject(column);
    if (date != null && Math.abs(date.toEpochDay()) == Integer.MAX_VALUE) {
      return infinity(date.getYear());
    }
    return date;
  }

  private static @Nullable Object readTime(ResultSet result, int column) throws SQLException {
    try {
      return result.getObject(column, LocalTime.class);
    } catch (DateTimeException endOfDay) {
      return "24:00:00";
    }
  }

  private static @Nullable Object readTimestamp(ResultSet result, int column) throws SQLException {
    LocalDateTime stamp;
    try {
      stamp = result.getObject(column, LocalDateTime.class);
    } catch (DateTimeException e) {
      throw new SQLException("an infinite TIMESTAMP_S cannot be read. Cast it to TIMESTAMP.", e);
    }
    boolean infinite =
        stamp != null && (Math.abs(stamp.getYear()) > LAST_YEAR || NANO_INFINITIES.contains(stamp));
    return stamp != null && infinite ? infinity(stamp.getYear() - 1970L) : stamp;
  }

  private static @Nullable Object readMicros(ResultSet result, int column) throws SQLException {
    long micros = result.getLong(column);
    if (result.wasNull()) {
      return null;
    }
    return Math.abs(micros) == Long.MAX_VALUE
        ? infinity(micros)
        : EPOCH.plus(micros, ChronoUnit.MICROS);
  }

  /** The driver goes by way of the machine's zone, and is an hour out when its clocks go back. */
  private static @Nullable Object readZoned(ResultSet result, int column) throws SQLException {
    Object value = readMicros(result, column);
    return value instanceof LocalDateTime stamp ? stamp.atOffset(ZoneOffset.UTC) : value;
  }

  /** DuckDB stores an infinity as the largest number, which the driver takes for a date. */
  private static String infinity(long sign) {
    return sign < 0 ? "-infinity" : "infinity";
  }
}
