package dev.sluice.nodes.sql.cron.fetch;

import dev.sluice.jdbc.BoundSql;
import dev.sluice.jdbc.MariaDbDialect;
import dev.sluice.nodes.sql.cron.config.CronSql;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One execution for each parent, which works with any database and any statement. */
final class OneByOne extends Fetcher {
  private final String limitClause;
  private @Nullable PreparedStatement query;
  private long count;

  OneByOne(Source source, CronSql.Statement statement, int limit) {
    super(source, statement, limit);
    limitClause = limitClause();
  }

  @Override
  int start(List<Object[]> keys) throws SQLException {
    BoundSql sql = Parameters.bind(statement, keys.get(0), source.dialect()).text(limitClause);
    if (query == null) {
      query = prepare(sql);
      if (limit > 0 && !(source.dialect() instanceof MariaDbDialect)) {
        query.setMaxRows(limit);
      }
    } else {
      source.dialect().bindAgain(source.connection(), query, sql);
    }
    execute(query);
    describeFor(keys.get(0));
    count = 0;
    return 1;
  }

  @Override
  Object @Nullable [] next() throws SQLException {
    if ((limit == 0 || count++ < limit) && result().next()) {
      return reader().read(result());
    }
    endResult();
    return null;
  }

  @Override
  int parent() {
    return 0;
  }
}
