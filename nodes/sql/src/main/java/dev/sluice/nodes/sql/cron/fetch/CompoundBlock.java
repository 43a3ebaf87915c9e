package dev.sluice.nodes.sql.cron.fetch;

import dev.sluice.jdbc.BoundSql;
import dev.sluice.jdbc.MariaDbDialect;
import dev.sluice.nodes.sql.cron.config.CronSql;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * MariaDB: one block that repeats the select, with a result for each parent. A union would lose
 * each select's order.
 */
final class CompoundBlock extends Fetcher {
  private static final int MOST_SELECTS = 256;
  private static final int MOST_PARAMETERS = 65_535;
  private static final int MOST_CHARACTERS = 128 << 10;

  /** Blocks come in a few sizes, since the server keeps each one parsed. */
  private final Map<Integer, PreparedStatement> bySize = new HashMap<>();

  private final int largest;
  private @Nullable PreparedStatement block;
  private List<Object[]> keys = List.of();
  private int parent;
  private long count;

  CompoundBlock(Source source, CronSql.Statement statement, int limit) {
    super(source, statement, limit);
    int byParameters = MOST_PARAMETERS / Math.max(1, statement.placeholders().size());
    int byText = MOST_CHARACTERS / statement.property().value().length();
    largest = Math.max(1, Math.min(MOST_SELECTS, Math.min(byParameters, byText)));
  }

  /** MySQL has no such blocks. */
  static boolean isOffered(Source source) throws SQLException {
    return source.dialect() instanceof MariaDbDialect
        && source.connection().getMetaData().getDatabaseProductName().equals("MariaDB");
  }

  @Override
  int start(List<Object[]> waiting) throws SQLException {
    keys = waiting.subList(0, Integer.highestOneBit(Math.min(waiting.size(), largest)));
    block = bySize.get(keys.size());
    if (block == null) {
      block = prepare(blockOf(keys));
      bySize.put(keys.size(), block);
    }
    int index = 1;
    for (Object[] key : keys) {
      for (Object value : key) {
        source.dialect().bind(block, index++, value);
      }
    }
    execute(block);
    enter(0);
    return keys.size();
  }

  private BoundSql blockOf(List<Object[]> sample) {
    BoundSql sql = new BoundSql().text("begin not atomic\n");
    String end = limitClause() + "\n;\n";
    for (Object[] key : sample) {
      sql.append(Parameters.bind(statement, key, source.dialect())).text(end);
    }
    return sql.text("end");
  }

  private void enter(int index) throws SQLException {
    parent = index;
    count = 0;
    describeFor(keys.get(index));
  }

  @Override
  Object @Nullable [] next() throws SQLException {
    PreparedStatement running = Objects.requireNonNull(block);
    while ((limit > 0 && count++ >= limit) || !result().next()) {
      endResult();
      boolean more = running.getMoreResults();
      if (more != (parent + 1 < keys.size())) {
        throw new SQLException("the selects of a batch gave too few or too many results.");
      }
      if (!more) {
        return null;
      }
      takeResult(running);
      enter(parent + 1);
    }
    return reader().read(result());
  }

  @Override
  int parent() {
    return parent;
  }
}
