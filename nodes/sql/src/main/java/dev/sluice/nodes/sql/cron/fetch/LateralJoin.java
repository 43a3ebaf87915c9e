package dev.sluice.nodes.sql.cron.fetch;

import dev.sluice.api.value.Values;
import dev.sluice.jdbc.BoundSql;
import dev.sluice.jdbc.Dialect;
import dev.sluice.nodes.sql.cron.config.CronSql;
import dev.sluice.nodes.sql.cron.config.Placeholder;
import dev.sluice.nodes.sql.cron.config.ValueType;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.temporal.ChronoField;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * PostgreSQL: the parents' keys go as arrays, and the select runs once for each of their rows, as a
 * lateral subquery. Each key is cast to the type that the server gives its parameter in the plain
 * select, so that it compares alike.
 */
final class LateralJoin extends Fetcher {
  private static final String KEYS = "\"sluice keys\"";
  private static final String PARENT = "\"sluice parent\"";

  /** The class of SQLSTATEs for a statement that is not allowed. */
  private static final String SYNTAX_OR_RULE = "42";

  /** The indexes of the placeholders that differ between parents. */
  private final List<Integer> varying = new ArrayList<>();

  private @Nullable PreparedStatement query;
  private int parentColumn;

  private LateralJoin(Source source, CronSql.Statement statement, int limit) {
    super(source, statement, limit);
    for (int i = 0; i < statement.placeholders().size(); i++) {
      if (statement.placeholders().get(i).isDependency()) {
        varying.add(i);
      }
    }
  }

  /** Null for a select that cannot be a subquery, as one that aggregates just a placeholder. */
  static @Nullable LateralJoin ifPossible(
      Source source, CronSql.Statement statement, int limit, Object[] key) throws SQLException {
    LateralJoin join = new LateralJoin(source, statement, limit);
    BoundSql sql = join.joined(join.describePlainSelect(key), key);
    Connection connection = source.connection();
    java.sql.Savepoint before = connection.setSavepoint();
    try {
      join.query = join.prepare(sql);
      join.parentColumn = join.query.getMetaData().getColumnCount();
    } catch (SQLException e) {
      join.close();
      if (!String.valueOf(e.getSQLState()).startsWith(SYNTAX_OR_RULE)) {
        throw e;
      }
      connection.rollback(before);
      join.query = null;
    }
    connection.releaseSavepoint(before);
    return join.query == null ? null : join;
  }

  /** Learns its columns, and returns the type of each placeholder. */
  private List<String> describePlainSelect(Object[] key) throws SQLException {
    Dialect dialect = source.dialect();
    BoundSql plain = Parameters.bind(statement, key, dialect);
    try (PreparedStatement probe = dialect.prepare(source.connection(), plain)) {
      describeAs(new RowReader(probe.getMetaData(), source));
      List<String> types = new ArrayList<>();
      for (Placeholder placeholder : statement.placeholders()) {
        String name =
            placeholder.type() == ValueType.TEXT
                ? probe.getParameterMetaData().getParameterTypeName(types.size() + 1)
                : Parameters.inPostgres(placeholder.type());
        // The driver quotes a type's name only where it adds the schema.
        types.add(name.startsWith("\"") ? name : dialect.quote(name));
      }
      return types;
    }
  }

  private BoundSql joined(List<String> types, Object[] key) {
    BoundSql sql = new BoundSql().text("select c.* from (select n as " + PARENT);
    for (int i : varying) {
      sql.text(", cast(k" + i + " as " + types.get(i) + ") as " + keyColumn(i));
    }
    // The first array has no values, and counts the parents where no placeholder does.
    sql.text(" from unnest(array_fill(0, array[").value(1L).text("])");
    varying.forEach(unused -> sql.text(", cast(").value(new String[0]).text(" as text[])"));
    sql.text(") with ordinality as u(zero");
    varying.forEach(i -> sql.text(", k" + i));
    // OFFSET 0 keeps the planner from merging a subquery into the join. So it can only loop over
    // the keys, and the rows need no sorting.
    sql.text(
        ", n) offset 0) as "
            + KEYS
            + ", lateral (select s.*, "
            + KEYS
            + "."
            + PARENT
            + " from (\n");
    statement.sql().appendTo(sql, i -> addPlaceholder(sql, i, types.get(i), key[i]));
    return sql.text("\n) as s" + (limit > 0 ? " limit " + limit : "") + " offset 0) as c");
  }

  private void addPlaceholder(BoundSql sql, int index, String type, @Nullable Object value) {
    if (varying.contains(index)) {
      sql.text("(" + KEYS + "." + keyColumn(index) + ")");
    } else {
      sql.text("cast(").value(value).text(" as " + type + ")");
    }
  }

  private static String keyColumn(int index) {
    return "\"sluice key " + index + "\"";
  }

  @Override
  int start(List<Object[]> keys) throws SQLException {
    PreparedStatement join = Objects.requireNonNull(query);
    join.setInt(1, keys.size());
    int parameter = 2;
    for (int placeholder : varying) {
      join.setObject(parameter++, texts(keys, placeholder));
    }
    execute(join);
    return keys.size();
  }

  private static @Nullable String[] texts(List<Object[]> keys, int placeholder) {
    @Nullable String[] texts = new String[keys.size()];
    for (int i = 0; i < texts.length; i++) {
      Object value = keys.get(i)[placeholder];
      texts[i] = value == null ? null : literal(value);
    }
    return texts;
  }

  private static String literal(Object value) {
    if (value instanceof byte[] bytes) {
      return "\\x" + HexFormat.of().formatHex(bytes);
    }
    if (value instanceof Temporal time) {
      // ISO 8601 gives a sign to the years before 0 and after 9999, and has a year 0.
      String text = Values.text(time);
      int yearOfEra = time.get(ChronoField.YEAR_OF_ERA);
      return String.format(Locale.ROOT, "%04d", yearOfEra)
          + text.substring(text.indexOf('-', 1))
          + (time.get(ChronoField.ERA) == 0 ? " BC" : "");
    }
    return value instanceof Double ? value.toString() : Values.text(value);
  }

  @Override
  Object @Nullable [] next() throws SQLException {
    if (result().next()) {
      return reader().read(result());
    }
    endResult();
    return null;
  }

  @Override
  int parent() throws SQLException {
    return result().getInt(parentColumn) - 1;
  }
}
