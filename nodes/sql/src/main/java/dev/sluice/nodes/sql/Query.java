package dev.sluice.nodes.sql;

import dev.sluice.api.FlowException;
import dev.sluice.api.Message;
import dev.sluice.api.Scope;
import dev.sluice.api.node.DatabaseStep;
import dev.sluice.api.node.NodeType;
import dev.sluice.api.option.ConnectionName;
import dev.sluice.api.option.Option;
import dev.sluice.api.rows.ReadAhead;
import dev.sluice.api.rows.RowSource;
import dev.sluice.api.rows.Rows;
import dev.sluice.jdbc.BoundSql;
import dev.sluice.jdbc.DatabaseException;
import dev.sluice.jdbc.QueryRows;
import dev.sluice.jdbc.Session;
import dev.sluice.nodes.sql.script.Command;
import dev.sluice.nodes.sql.script.Effect;
import dev.sluice.nodes.sql.script.Script;

@NodeType(
    name = "query",
    help =
        """
        Runs one SQL statement and passes its rows on. They stream, so their number does not \
        matter. The statement may write, as `insert ... returning` does.\
        """)
record Query(
    @Option("The connection to ask.") ConnectionName connection,
    @Option("The statement. Double braces in it are bound parameters.") Script sql)
    implements DatabaseStep {

  Query {
    sql.check(Selects::only);
  }

  @Override
  public Message apply(Message input, Scope scope) {
    Session session = Sessions.of(connection, input, scope);
    Command command = Selects.only(sql.commands(session.dialect()));
    BoundSql bound = command.bind(input, scope, session);
    RowSource source;
    try {
      source =
          switch (command.effect()) {
            case SELECT -> QueryRows.select(session, session.reading(), bound);
            case INSPECT -> QueryRows.run(session, session.reading(), bound);
            case CHANGE_ROWS, CALL, WRITE -> QueryRows.run(session, session.writing(), bound);
            case COMMIT_POINT, OUTSIDE_TRANSACTION ->
                throw new FlowException("This statement is no query. Run it in an sql step.");
          };
    } catch (DatabaseException e) {
      throw command.explain(e);
    }
    Rows rows = session.lendTo(scope.rows(new ReadAhead(source)));
    Selects.requireDistinctNames(rows.columns());
    if (command.effect() != Effect.SELECT) {
      // What it writes must be done, and any failure known, when the step ends.
      rows.spool();
    }
    return input.setPayload(rows);
  }
}
