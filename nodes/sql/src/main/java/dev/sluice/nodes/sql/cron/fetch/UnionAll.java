package dev.sluice.nodes.sql.cron.fetch;

import dev.sluice.jdbc.BoundSql;
import dev.sluice.jdbc.Dialect;
import dev.sluice.nodes.sql.cron.config.CronSql;
import dev.sluice.nodes.sql.script.MarkedSql;
import java.sql.PreparedStatement;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLSyntaxErrorException;
import java.sql.Types;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One result for many parents, whose index is a further column. That takes the server a third of
 * the time of a result for each. It sends the parts of a union in turn, and keeps a part's order
 * provided that the part has a limit.
 */
final class UnionAll extends Repetition {
  private static final String NO_REAL_LIMIT = "\nlimit 1000000000000000";

  /** The scale of a floating-point column that has no fixed one. */
  private static final int FREE_SCALE = 31;

  private static final Set<Integer> TEXTS = Set.of(Types.CHAR, Types.VARCHAR, Types.LONGVARCHAR);

  private final MarkedSql part;
  private int parent;
  private long count;

  private UnionAll(Source source, CronSql.Statement statement, int limit, MarkedSql part) {
    super(source, statement, limit);
    this.part = part;
  }

  /** Null for a select that cannot be part of a union, or whose values that could change. */
  static @Nullable UnionAll ifTypesAllow(
      Source source, CronSql.Statement statement, int limit, Object[] key) throws SQLException {
    Optional<MarkedSql> part = statement.command().cutForUnion();
    if (part.isEmpty()) {
      return null;
    }
    UnionAll union = new UnionAll(source, statement, limit, part.get());
    Dialect dialect = source.dialect();
    try (PreparedStatement plain =
        dialect.prepare(source.connection(), Parameters.bind(statement, key, dialect))) {
      ResultSetMetaData columns = plain.getMetaData();
      union.describeAs(new RowReader(columns, source));
      return union.keepsTypes(columns, key) ? union : null;
    }
  }

  private boolean keepsTypes(ResultSetMetaData plain, Object[] key) throws SQLException {
    try (PreparedStatement probe =
        source.dialect().prepare(source.connection(), repeat(List.of(key, key)))) {
      ResultSetMetaData united = probe.getMetaData();
      for (int i = 1; i <= plain.getColumnCount(); i++) {
        if (!keepsValues(plain, united, i)) {
          return false;
        }
      }
      return true;
    } catch (SQLSyntaxErrorException refused) {
      return false;
    }
  }

  private static boolean keepsValues(ResultSetMetaData plain, ResultSetMetaData united, int column)
      throws SQLException {
    int type = plain.getColumnType(column);
    int scale = plain.getScale(column);
    if (type == Types.NULL || TEXTS.containsAll(List.of(type, united.getColumnType(column)))) {
      return true;
    }
    // A union rounds each value to the declared scale, which a computed one may exceed.
    boolean rounds = (type == Types.DOUBLE || type == Types.REAL) && scale < FREE_SCALE;
    return !rounds && type == united.getColumnType(column) && scale == united.getScale(column);
  }

  @Override
  BoundSql repeat(List<Object[]> keys) {
    String end =
        limit == 0 && statement.command().shape().takesLimit() ? NO_REAL_LIMIT : limitClause();
    BoundSql sql = new BoundSql();
    for (int i = 0; i < keys.size(); i++) {
      Object[] key = keys.get(i);
      String column = ", " + i + " as `sluice parent` ";
      sql.text(i == 0 ? "(" : " union all (");
      part.appendTo(
          sql,
          mark -> {
            if (mark == 0) {
              sql.text(column);
            } else {
              sql.value(key[mark - 1]);
            }
          });
      sql.text(end + "\n)");
    }
    return sql;
  }

  @Override
  void begin(PreparedStatement running, List<Object[]> keys) {
    parent = 0;
    count = 0;
  }

  @Override
  Object @Nullable [] next() throws SQLException {
    while (result().next()) {
      int owner = result().getInt(columns().size() + 1);
      count = owner == parent ? count + 1 : 1;
      parent = owner;
      if (limit == 0 || count <= limit) {
        return reader().read(result());
      }
    }
    endResult();
    return null;
  }

  @Override
  int parent() {
    return parent;
  }
}
