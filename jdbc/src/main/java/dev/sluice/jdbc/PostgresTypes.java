package dev.sluice.jdbc;

import static dev.sluice.api.rows.ColumnType.OPEN;

import dev.sluice.api.rows.ColumnType;
import dev.sluice.api.rows.ColumnType.Kind;
import dev.sluice.api.value.Converter;
import dev.sluice.api.value.Misfit;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.time.Year;
import java.time.format.DateTimeFormatter;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** PostgreSQL's types, and the text in which it sends their values. */
final class PostgresTypes {
  private static final Pattern FAR_DATE = Pattern.compile("(\\d+)(-\\d\\d-\\d\\d.*?)( BC)?");
  private static final int LONGEST_LIMIT = 10_485_760;

  /** The scale is a signed number of 11 bits, which the driver takes as unsigned. */
  private static final int SCALE_RANGE = 2048;

  private PostgresTypes() {}

  static Mapping map(Dialect dialect, ResultSetMetaData result, int column) throws SQLException {
    // The driver names an integer with a sequence after the shorthand that makes one.
    String name =
        switch (result.getColumnTypeName(column)) {
          case "smallserial" -> "int2";
          case "serial" -> "int4";
          case "bigserial" -> "int8";
          default -> result.getColumnTypeName(column);
        };
    int precision = result.getPrecision(column);
    int size = precision > 0 && precision <= LONGEST_LIMIT ? precision : OPEN;
    int scale = result.getScale(column);
    String sized = size == OPEN ? name : name + "(" + size + ")";
    String scaled = name + "(" + scale + ")";
    return switch (name) {
      case "bool" -> Mapping.bool().declaredAs(dialect, name);
      case "int2" -> Mapping.integer(16).declaredAs(dialect, name);
      case "int4" -> Mapping.integer(32).declaredAs(dialect, name);
      case "int8", "oid" -> Mapping.integer(64).declaredAs(dialect, name);
      case "numeric" -> numeric(dialect, size, scale);
      case "float4" -> floating(32).declaredAs(dialect, name);
      case "float8" -> floating(64).declaredAs(dialect, name);
      case "varchar", "bpchar" -> Mapping.text(Kind.TEXT, size).declaredAs(dialect, sized);
      case "text", "name", "citext" -> Mapping.text(Kind.TEXT, OPEN).declaredAs(dialect, name);
      case "bytea" -> Mapping.bytes(OPEN).declaredAs(dialect, name);
      case "date" -> time(Kind.DATE, OPEN).declaredAs(dialect, name);
      case "time" -> time(Kind.TIME, scale).declaredAs(dialect, scaled);
      case "timestamp" -> time(Kind.TIMESTAMP, scale).declaredAs(dialect, scaled);
      case "timestamptz" -> time(Kind.TIMESTAMP_WITH_ZONE, scale).declaredAs(dialect, scaled);
      case "json", "jsonb" -> Mapping.text(Kind.JSON, OPEN).declaredAs(dialect, name);
      case "bit", "varbit" ->
          Mapping.text(Kind.OTHER, OPEN).declaredAs(dialect, size == OPEN ? "varbit" : sized);
      default -> Mapping.text(Kind.OTHER, OPEN).declaredAs(dialect, quoted(dialect, name));
    };
  }

  /** The driver quotes a type's name only where it adds the schema. */
  static String quoted(Dialect dialect, String name) {
    return name.startsWith("\"") ? name : dialect.quote(name);
  }

  private static Mapping numeric(Dialect dialect, int digits, int unsignedScale) {
    if (digits == OPEN) {
      return decimal(OPEN, OPEN).declaredAs(dialect, "numeric");
    }
    int scale = unsignedScale >= SCALE_RANGE / 2 ? unsignedScale - SCALE_RANGE : unsignedScale;
    Mapping mapping = scale < 0 ? decimal(digits - scale, 0) : decimal(digits, scale);
    return mapping.declaredAs(dialect, "numeric(" + digits + "," + scale + ")");
  }

  private static Mapping decimal(int digits, int scale) {
    return Mapping.decimal(digits, scale).readBy(PostgresTypes::readDecimal);
  }

  private static @Nullable Object readDecimal(ResultSet result, int column) throws SQLException {
    String text = result.getString(column);
    if (text == null) {
      return null;
    }
    boolean finite = Character.isDigit(text.charAt(text.length() - 1));
    return finite ? new BigDecimal(text) : (Object) Double.valueOf(text);
  }

  private static Mapping floating(int bits) {
    return Mapping.floating(bits).readBy(Mapping.floating(Double.SIZE).reader());
  }

  private static Mapping time(Kind kind, int scale) {
    Function<String, Object> parser = parser(kind);
    return Mapping.spelledTime(kind, scale)
        .readBy(
            (result, column) -> {
              String text = result.getString(column);
              return text == null ? null : parser.apply(text);
            });
  }

  /** Turns the server's text into the value, for the kinds whose spelling can differ from ours. */
  static Function<String, Object> parser(Kind kind) {
    Converter converter = Converter.to(ColumnType.of(kind));
    return switch (kind) {
      case BOOLEAN -> text -> text.equals("t");
      case FLOAT -> Double::valueOf;
      case BYTES -> text -> HexFormat.of().parseHex(text, "\\x".length(), text.length());
      case DATE, TIME, TIMESTAMP, TIMESTAMP_WITH_ZONE -> text -> parseTime(converter, text);
      default -> text -> text;
    };
  }

  /** The infinities and 24:00:00 stay text. */
  private static Object parseTime(Converter converter, String text) {
    try {
      return Objects.requireNonNull(converter.convert(text));
    } catch (Misfit misfit) {
      Matcher far = FAR_DATE.matcher(text);
      if (!far.matches()) {
        return text;
      }
      int year = Integer.parseInt(far.group(1));
      String isoYear =
          Year.of(far.group(3) == null ? year : 1 - year)
              .format(DateTimeFormatter.ofPattern("uuuu", Locale.ROOT));
      return Objects.requireNonNull(Mapping.convertOrKeep(converter, isoYear + far.group(2)));
    }
  }
}
