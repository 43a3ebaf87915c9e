package dev.sluice.nodes.sql.cron.config;

import dev.sluice.api.option.OptionException;
import dev.sluice.nodes.sql.script.Effect;
import java.util.List;
import java.util.Map;

/**
 * What statements must be like. They are checked at load as any database may read them, and again
 * once the database is known. A mistake is an {@link OptionException}.
 */
record Rules(Map<Integer, Property> variables) {
  void checkSelect(Select select, List<CronSql.Statement> statements) {
    if (statements.size() > 1) {
      throw new OptionException("A select is one statement. Put the others in pre.statement.");
    }
    Effect effect = statements.get(0).command().effect();
    if (effect == Effect.COMMIT_POINT || effect == Effect.OUTSIDE_TRANSACTION) {
      throw new OptionException("This statement is no query. Put it in pre.statement.");
    }
    for (Placeholder placeholder : statements.get(0).placeholders()) {
      checkVariable(placeholder);
      if (placeholder.isDependency() && placeholder.number() > select.dependencies().size()) {
        throw new OptionException(noDependency(placeholder, select));
      }
    }
  }

  private static String noDependency(Placeholder placeholder, Select select) {
    if (select.number() == 0) {
      return placeholder.text()
          + " stands for a dependency, and select.0 has none. A variable's number starts at 100.";
    }
    return "%s needs entry %s of dependencies.%s, which has %s. Write it as SELECT:COLUMN, as in 0:2."
        .formatted(
            placeholder.text(),
            placeholder.number(),
            select.number(),
            select.dependencies().size());
  }

  /** Checks {@code pre.statement} or {@code post.statement}. */
  void checkAround(List<CronSql.Statement> statements) {
    for (CronSql.Statement statement : statements) {
      for (Placeholder placeholder : statement.placeholders()) {
        checkVariable(placeholder);
        if (placeholder.isDependency()) {
          throw new OptionException(
              placeholder.text() + " stands for a dependency, which only a select can have.");
        }
      }
    }
  }

  private void checkVariable(Placeholder placeholder) {
    if (placeholder.isVariable() && !variables.containsKey(placeholder.number())) {
      throw new OptionException(
          "%s has no variable. Add a line such as MSG_CALL_NAME=%s."
              .formatted(placeholder.text(), placeholder.number()));
    }
  }
}
