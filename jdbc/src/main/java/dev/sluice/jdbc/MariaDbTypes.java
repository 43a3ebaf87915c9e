package dev.sluice.jdbc;

import static dev.sluice.api.rows.ColumnType.OPEN;

import dev.sluice.api.rows.ColumnType;
import dev.sluice.api.rows.ColumnType.Kind;
import dev.sluice.jdbc.MariaDbTimeCodec.Exact;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.Locale;
import org.mariadb.jdbc.client.result.Result;

/** The types of MariaDB and MySQL. */
final class MariaDbTypes {
  private static final String UNSIGNED = " unsigned";
  private static final int DIGITS_OF_64_BITS = 20;
  private static final int LONGEST_VARCHAR = 16_383;
  private static final int LONGEST_CHAR = 255;
  private static final int FINEST_SECONDS = 6;

  private MariaDbTypes() {}

  static Mapping map(Dialect dialect, ResultSetMetaData result, int column) throws SQLException {
    String name = result.getColumnTypeName(column).toLowerCase(Locale.ROOT);
    boolean unsigned = name.endsWith(UNSIGNED);
    int size = result.getPrecision(column);
    int scale = result.getScale(column);
    int seconds = Math.min(scale, FINEST_SECONDS);
    String sized = name + "(" + size + ")";
    String timed = name + "(" + seconds + ")";
    return switch (name.replace(UNSIGNED, "")) {
      case "tinyint", "boolean" -> Mapping.integer(unsigned ? 16 : 8).declaredAs(dialect, name);
      case "smallint" -> Mapping.integer(unsigned ? 32 : 16).declaredAs(dialect, name);
      case "mediumint" -> Mapping.integer(unsigned ? 32 : 24).declaredAs(dialect, name);
      case "int", "integer" -> Mapping.integer(unsigned ? 64 : 32).declaredAs(dialect, name);
      case "bigint" ->
          (unsigned ? Mapping.decimal(DIGITS_OF_64_BITS, 0) : Mapping.integer(64))
              .declaredAs(dialect, name);
      case "year" -> Mapping.integer(16).declaredAs(dialect, name);
      case "bit" -> bits(size).declaredAs(dialect, sized);
      case "decimal" -> decimal(dialect, size, scale);
      case "float" -> Mapping.floating(32).declaredAs(dialect, name);
      case "double" -> Mapping.floating(64).declaredAs(dialect, name);
      case "date" -> time(Kind.DATE, OPEN).declaredAs(dialect, name);
      case "time" -> time(Kind.TIME, seconds).declaredAs(dialect, timed);
      // A new TIMESTAMP column may update itself, so a copy of one is a DATETIME.
      case "datetime", "timestamp" ->
          time(Kind.TIMESTAMP, seconds).declaredAs(dialect, "datetime(" + seconds + ")");
      case "json" -> Mapping.text(Kind.JSON, OPEN).declaredAs(dialect, name);
      case "char", "varchar", "enum", "set" -> text(dialect, name, size);
      case "tinytext", "text", "mediumtext", "longtext" ->
          Mapping.text(Kind.TEXT, OPEN).declaredAs(dialect, name);
      case "binary", "varbinary" -> Mapping.bytes(size).declaredAs(dialect, sized);
      case "tinyblob", "blob", "mediumblob", "longblob" ->
          Mapping.bytes(OPEN).declaredAs(dialect, name);
      case "null" -> new Mapping(ColumnType.ANY, ResultSet::getString);
      default -> other(result.getColumnType(column)).declaredAs(dialect, name);
    };
  }

  private static Mapping other(int jdbcType) {
    boolean binary = jdbcType == Types.VARBINARY || jdbcType == Types.BINARY;
    return binary ? Mapping.bytes(OPEN) : Mapping.text(Kind.OTHER, OPEN);
  }

  private static Mapping decimal(Dialect dialect, int digits, int scale) {
    return Mapping.decimal(digits, scale)
        .declaredAs(dialect, "decimal(" + Math.min(digits, 65) + "," + scale + ")");
  }

  private static Mapping text(Dialect dialect, String name, int size) {
    if (size <= 0 || size > LONGEST_VARCHAR) {
      return Mapping.text(Kind.TEXT, OPEN).declaredAs(dialect, "longtext");
    }
    String declared = name.equals("char") && size <= LONGEST_CHAR ? "char" : "varchar";
    return Mapping.text(Kind.TEXT, size).declaredAs(dialect, declared + "(" + size + ")");
  }

  /** The number that the bits spell. */
  private static Mapping bits(int count) {
    boolean fitsLong = count < Long.SIZE;
    Mapping mapping =
        fitsLong
            ? Mapping.integer(count < 16 ? 16 : count < 32 ? 32 : 64)
            : Mapping.decimal(DIGITS_OF_64_BITS, 0);
    return mapping.readBy(
        (result, column) -> {
          byte[] bytes = result.getBytes(column);
          if (bytes == null) {
            return null;
          }
          BigInteger number = new BigInteger(1, bytes);
          return fitsLong ? (Object) number.longValue() : new BigDecimal(number);
        });
  }

  private static Mapping time(Kind kind, int scale) {
    Mapping spelled = Mapping.spelledTime(kind, scale);
    return spelled.readBy(
        (result, column) -> {
          if (!(result instanceof Result)) {
            return spelled.reader().read(result, column);
          }
          Exact exact = result.getObject(column, Exact.class);
          return exact == null ? null : exact.value();
        });
  }
}
