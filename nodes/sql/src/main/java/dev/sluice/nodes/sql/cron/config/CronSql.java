package dev.sluice.nodes.sql.cron.config;

import dev.sluice.api.FlowException;
import dev.sluice.jdbc.DatabaseException;
import dev.sluice.jdbc.Dialect;
import dev.sluice.nodes.sql.script.Command;
import dev.sluice.nodes.sql.script.MarkedSql;
import dev.sluice.nodes.sql.script.Script;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** The SQL under one key. */
public final class CronSql {
  private final Property property;
  private final Script script;

  /** One statement, as some database reads it. */
  public record Statement(
      Property property, Command command, MarkedSql sql, List<Placeholder> placeholders) {
    /** A failure of the database, with the key and whatever the text can add. */
    public FlowException explain(DatabaseException failure) {
      return property.locate(command.explain(failure));
    }
  }

  CronSql(Property property) {
    this.property = property;
    script = Script.marked(property.value(), Placeholder.MARKS);
  }

  public Property property() {
    return property;
  }

  /** Passes if the statements, as some database would read them, pass a test. */
  void check(Consumer<List<Statement>> test) {
    script.check(commands -> test.accept(compile(commands)));
  }

  List<Statement> statements(Dialect dialect, Consumer<List<Statement>> test) {
    try {
      List<Statement> statements = compile(script.commands(dialect));
      test.accept(statements);
      return statements;
    } catch (FlowException e) {
      throw property.locate(e);
    }
  }

  private List<Statement> compile(List<Command> commands) {
    List<Statement> statements = new ArrayList<>();
    for (Command command : commands) {
      MarkedSql sql = command.cutAtMarks();
      List<Placeholder> placeholders = sql.marks().stream().map(Placeholder::parse).toList();
      statements.add(new Statement(property, command, sql, placeholders));
    }
    return statements;
  }
}
