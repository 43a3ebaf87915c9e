package dev.sluice.jdbc;

import static dev.sluice.api.rows.ColumnType.OPEN;

import dev.sluice.api.rows.ColumnType.Kind;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;

/** DuckDB's types. */
final class DuckDbTypes {
  private static final int DIGITS_OF_64_BITS = 20;
  private static final int DIGITS_OF_128_BITS = 39;

  private DuckDbTypes() {}

  static Mapping map(Dialect dialect, ResultSetMetaData result, int column) throws SQLException {
    String name = result.getColumnTypeName(column);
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
      case "DATE" -> Mapping.time(Kind.DATE, OPEN, LocalDate.class);
      case "TIME" -> Mapping.time(Kind.TIME, 6, LocalTime.class);
      case "TIME_NS" -> Mapping.time(Kind.TIME, 9, LocalTime.class);
      case "TIMESTAMP_S" -> Mapping.time(Kind.TIMESTAMP, 0, LocalDateTime.class);
      case "TIMESTAMP_MS" -> Mapping.time(Kind.TIMESTAMP, 3, LocalDateTime.class);
      case "TIMESTAMP" -> Mapping.time(Kind.TIMESTAMP, 6, LocalDateTime.class);
      case "TIMESTAMP_NS" -> Mapping.time(Kind.TIMESTAMP, 9, LocalDateTime.class);
      case "TIMESTAMP WITH TIME ZONE" ->
          Mapping.time(Kind.TIMESTAMP_WITH_ZONE, 6, OffsetDateTime.class);
      case "JSON" -> Mapping.text(Kind.JSON, OPEN);
      default -> Mapping.text(Kind.OTHER, OPEN);
    };
  }
}
