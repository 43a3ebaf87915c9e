package dev.sluice.jdbc;

import static dev.sluice.api.rows.ColumnType.OPEN;

import dev.sluice.api.rows.ColumnType;
import dev.sluice.api.rows.ColumnType.Kind;
import dev.sluice.api.value.Converter;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.sqlite.core.CoreStatement;

/**
 * SQLite's declared types. SQLite enforces none of them, so a value that does not match its
 * declaration is read as it is stored, and a declared length is no limit.
 */
final class SqliteTypes {
  private static final Pattern DECLARATION =
      Pattern.compile("([^(]*?)\\s*(?:\\(\\s*(\\d{1,9})\\s*(?:,\\s*(\\d{1,9})\\s*)?\\).*)?");

  private SqliteTypes() {}

  static Mapping map(Dialect dialect, ResultSetMetaData result, int column) throws SQLException {
    String declared = declaredType(result, column);
    if (declared == null) {
      return asStored(ColumnType.ANY);
    }
    Matcher parts = DECLARATION.matcher(declared.toLowerCase(Locale.ROOT));
    Mapping mapping = parts.matches() ? map(parts) : asStored(ColumnType.ANY);
    return mapping.declaredAs(dialect, declared);
  }

  /** The driver's metadata makes a type up from the first row where none is declared. */
  private static @Nullable String declaredType(ResultSetMetaData result, int column)
      throws SQLException {
    CoreStatement statement = (CoreStatement) ((ResultSet) result).getStatement();
    return statement.pointer.safeRun((db, pointer) -> db.column_decltype(pointer, column - 1));
  }

  private static Mapping map(Matcher declaration) {
    String name = declaration.group(1);
    int size = declaration.group(2) == null ? OPEN : Integer.parseInt(declaration.group(2));
    int unstatedScale = size == OPEN ? OPEN : 0;
    int scale =
        declaration.group(3) == null ? unstatedScale : Integer.parseInt(declaration.group(3));
    return switch (name) {
      case "boolean", "bool" -> Mapping.bool().readBy(SqliteTypes::readBoolean);
      case "decimal", "numeric", "decimal real", "decimal text" -> decimal(size, scale);
      case "date" -> time(Kind.DATE);
      case "time" -> time(Kind.TIME);
      case "datetime", "timestamp" -> time(Kind.TIMESTAMP);
      case "timestamptz", "timestamp with time zone" -> time(Kind.TIMESTAMP_WITH_ZONE);
      case "json", "json text" -> asStored(ColumnType.of(Kind.JSON));
      default -> asStored(byAffinity(name));
    };
  }

  /** SQLite's own rules, in its order. */
  private static ColumnType byAffinity(String name) {
    if (name.contains("int")) {
      return ColumnType.of(Kind.INTEGER, Long.SIZE, OPEN);
    }
    if (name.contains("char") || name.contains("clob") || name.contains("text")) {
      return ColumnType.TEXT;
    }
    if (name.contains("blob")) {
      return ColumnType.of(Kind.BYTES);
    }
    if (name.contains("real") || name.contains("floa") || name.contains("doub")) {
      return ColumnType.of(Kind.FLOAT, Double.SIZE, OPEN);
    }
    return ColumnType.ANY;
  }

  private static Mapping asStored(ColumnType type) {
    return new Mapping(type, SqliteTypes::read);
  }

  private static @Nullable Object read(ResultSet result, int column) throws SQLException {
    Object value = result.getObject(column);
    return value instanceof Integer number ? (Object) number.longValue() : value;
  }

  private static @Nullable Object readBoolean(ResultSet result, int column) throws SQLException {
    Object value = read(result, column);
    return value instanceof Long number && (number == 0 || number == 1) ? number == 1 : value;
  }

  private static Mapping decimal(int digits, int scale) {
    ColumnType type = ColumnType.of(Kind.DECIMAL, digits, scale);
    Converter converter = Converter.to(type);
    return new Mapping(
        type,
        (result, column) -> {
          Object value = read(result, column);
          return value instanceof Number ? Mapping.convertOrKeep(converter, value) : value;
        });
  }

  private static Mapping time(Kind kind) {
    ColumnType type = ColumnType.of(kind);
    Converter converter = Converter.to(type);
    return new Mapping(
        type,
        (result, column) -> {
          Object value = read(result, column);
          return value instanceof String ? Mapping.convertOrKeep(converter, value) : value;
        });
  }
}
