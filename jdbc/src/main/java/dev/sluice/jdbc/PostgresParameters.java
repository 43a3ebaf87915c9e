package dev.sluice.jdbc;

import dev.sluice.api.value.Values;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Text is bound without a type, so that it compares with numbers and dates. Some places, such as
 * {@code ? is null} and {@code concat(?)}, suggest no type, and only the server knows which. It is
 * asked once for each statement.
 */
final class PostgresParameters {
  private static final String INDETERMINATE_TYPE = "42P18";
  private static final Pattern NUMBERED = Pattern.compile("\\$(\\d+)");
  private static final int MOST_REMEMBERED_CHARACTERS = 4 << 20;

  private final Dialect dialect;
  private final Map<Shape, BitSet> needingType = new ConcurrentHashMap<>();
  private final AtomicLong remembered = new AtomicLong();

  private record Shape(String sql, BitSet untyped) {}

  PostgresParameters(Dialect dialect) {
    this.dialect = dialect;
  }

  /** Binds again, as text, those bound values whose place gives them no type. */
  void settle(Connection connection, PreparedStatement statement, BoundSql sql)
      throws SQLException {
    List<Object> values = sql.values();
    BitSet untyped = new BitSet();
    for (int i = 0; i < values.size(); i++) {
      Object value = values.get(i);
      untyped.set(i, value == null || value instanceof String || Dialect.isNested(value));
    }
    if (untyped.isEmpty()) {
      return;
    }
    Shape shape = new Shape(sql.sql(), untyped);
    BitSet asText = needingType.get(shape);
    if (asText == null) {
      asText = ask(connection, sql, untyped);
      remember(shape, asText);
    }
    bindAsText(statement, values, asText);
  }

  private BitSet ask(Connection connection, BoundSql sql, BitSet untyped) throws SQLException {
    BitSet asText = new BitSet();
    Savepoint before = connection.setSavepoint();
    while (true) {
      try (PreparedStatement probe = connection.prepareStatement(sql.sql())) {
        dialect.bindAll(probe, sql.values());
        bindAsText(probe, sql.values(), asText);
        probe.getParameterMetaData();
        connection.releaseSavepoint(before);
        return asText;
      } catch (SQLException e) {
        int index = indeterminate(e);
        if (index < 0 || !untyped.get(index) || asText.get(index)) {
          throw e;
        }
        asText.set(index);
        connection.rollback(before);
      }
    }
  }

  /** The parameter that the server could not type, from 0, or -1. */
  private static int indeterminate(SQLException failure) {
    Matcher number = NUMBERED.matcher(String.valueOf(failure.getMessage()));
    boolean named = INDETERMINATE_TYPE.equals(failure.getSQLState()) && number.find();
    return named ? Integer.parseInt(number.group(1)) - 1 : -1;
  }

  private static void bindAsText(PreparedStatement statement, List<Object> values, BitSet which)
      throws SQLException {
    for (int i = which.nextSetBit(0); i >= 0; i = which.nextSetBit(i + 1)) {
      statement.setString(i + 1, values.get(i) == null ? null : Values.text(values.get(i)));
    }
  }

  private void remember(Shape shape, BitSet asText) {
    if (remembered.addAndGet(shape.sql().length()) > MOST_REMEMBERED_CHARACTERS) {
      needingType.clear();
      remembered.set(0);
    }
    needingType.put(shape, asText);
  }
}
