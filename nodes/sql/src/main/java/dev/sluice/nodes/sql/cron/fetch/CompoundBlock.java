package dev.sluice.nodes.sql.cron.fetch;

import dev.sluice.jdbc.BoundSql;
import dev.sluice.nodes.sql.cron.config.CronSql;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A block with a result for each parent. It takes any select, and saves only the round trips. */
final class CompoundBlock extends Repetition {
  private @Nullable PreparedStatement block;
  private List<Object[]> keys = List.of();
  private int parent;
  private long count;

  CompoundBlock(Source source, CronSql.Statement statement, int limit) {
    super(source, statement, limit);
  }

  @Override
  BoundSql repeat(List<Object[]> sample) {
    BoundSql sql = new BoundSql().text("begin not atomic\n");
    String end = limitClause() + "\n;\n";
    for (Object[] key : sample) {
      sql.append(Parameters.bind(statement, key, source.dialect())).text(end);
    }
    return sql.text("end");
  }

  @Override
  void begin(PreparedStatement running, List<Object[]> itsKeys) throws SQLException {
    block = running;
    keys = itsKeys;
    enter(0);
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
