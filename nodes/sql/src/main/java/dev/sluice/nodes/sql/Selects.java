package dev.sluice.nodes.sql;

import dev.sluice.api.FlowException;
import dev.sluice.api.option.OptionException;
import dev.sluice.api.rows.Column;
import dev.sluice.jdbc.BoundSql;
import dev.sluice.jdbc.QueryRows;
import dev.sluice.jdbc.Session;
import dev.sluice.nodes.sql.script.Command;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** What the nodes that read rows ask of their SQL. */
final class Selects {
  private Selects() {}

  static Command only(List<Command> commands) {
    if (commands.size() > 1) {
      throw new OptionException(
          "sql",
          "A query is one statement, but this SQL has "
              + commands.size()
              + ". Run the others in an sql step before it.");
    }
    return commands.get(0);
  }

  /** The columns of a select, without its rows. */
  static List<Column> describe(Session session, BoundSql select) {
    BoundSql none = new BoundSql().text("select * from (").append(select).text("\n) q where 1 = 0");
    try (QueryRows rows = QueryRows.run(session, session.reading(), none)) {
      requireDistinctNames(rows.columns());
      return rows.columns();
    }
  }

  static void requireDistinctNames(List<Column> columns) {
    Set<String> seen = new HashSet<>();
    for (Column column : columns) {
      if (!seen.add(column.name())) {
        throw new FlowException(
            "The query has two columns named \"" + column.name() + "\". Rename one with AS.");
      }
    }
  }
}
