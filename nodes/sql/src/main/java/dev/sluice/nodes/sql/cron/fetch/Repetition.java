package dev.sluice.nodes.sql.cron.fetch;

import dev.sluice.jdbc.BoundSql;
import dev.sluice.nodes.sql.cron.config.CronSql;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** MariaDB: one statement that holds the select once for each parent, as it has no lateral join. */
abstract sealed class Repetition extends Fetcher permits UnionAll, CompoundBlock {
  private static final int MOST_SELECTS = 128;
  private static final int MOST_PARAMETERS = 65_535;
  private static final int MOST_CHARACTERS = 128 << 10;

  /** Statements come in a few sizes, since the server keeps each one parsed. */
  private final Map<Integer, PreparedStatement> bySize = new HashMap<>();

  private final int largest;

  Repetition(Source source, CronSql.Statement statement, int limit) {
    super(source, statement, limit);
    int byParameters = MOST_PARAMETERS / Math.max(1, statement.placeholders().size());
    int byText = MOST_CHARACTERS / statement.property().value().length();
    largest = Math.max(1, Math.min(MOST_SELECTS, Math.min(byParameters, byText)));
  }

  /**
   * Null on MySQL, which has no blocks. Also for a select with WITH: MariaDB parses such a table
   * again for each use, and may then run a block as if it were empty.
   */
  static @Nullable Repetition ifPossible(
      Source source, CronSql.Statement statement, int limit, Object[] key) throws SQLException {
    if (!source.connection().getMetaData().getDatabaseProductName().equals("MariaDB")
        || statement.command().shape().hasCommonTable()) {
      return null;
    }
    Repetition union = UnionAll.ifTypesAllow(source, statement, limit, key);
    return union == null ? new CompoundBlock(source, statement, limit) : union;
  }

  /** The statement for some keys, with their values in order. */
  abstract BoundSql repeat(List<Object[]> keys);

  /** Turns to the first rows of a statement that has just run. */
  abstract void begin(PreparedStatement running, List<Object[]> keys) throws SQLException;

  @Override
  final int start(List<Object[]> waiting) throws SQLException {
    List<Object[]> keys =
        waiting.subList(0, Integer.highestOneBit(Math.min(waiting.size(), largest)));
    PreparedStatement query = bySize.get(keys.size());
    if (query == null) {
      query = prepare(repeat(keys));
      bySize.put(keys.size(), query);
    }
    int index = 1;
    for (Object[] key : keys) {
      for (Object value : key) {
        source.dialect().bind(query, index++, value);
      }
    }
    execute(query);
    begin(query, keys);
    return keys.size();
  }
}
