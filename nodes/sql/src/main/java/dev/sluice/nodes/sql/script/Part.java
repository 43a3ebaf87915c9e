package dev.sluice.nodes.sql.script;

import dev.sluice.api.Message;
import dev.sluice.api.Scope;
import dev.sluice.api.option.Expression;
import dev.sluice.api.value.Values;
import dev.sluice.expressions.SqlIdentifier;
import dev.sluice.jdbc.BoundSql;
import dev.sluice.jdbc.Session;
import dev.sluice.jdbc.load.TableNames;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A stretch of a statement, compiled. */
interface Part {
  void addTo(BoundSql sql, Context context);

  /** What a statement is bound for. */
  record Context(Message message, Scope scope, Session session) {
    @Nullable Object evaluate(Expression expression) {
      return Values.plain(expression.evaluate(message, scope));
    }
  }

  /** SQL as it was written. */
  record Verbatim(String text) implements Part {
    @Override
    public void addTo(BoundSql sql, Context context) {
      sql.text(text);
    }
  }

  /** The place of a procedure's OUT parameter. */
  record Out() implements Part {
    @Override
    public void addTo(BoundSql sql, Context context) {
      sql.value(null);
    }
  }

  /**
   * A bound value, for an array a list of them, or for IDENTIFIER a quoted name.
   *
   * @param namesTable whether it stands where SQL names a table
   */
  record Value(Expression expression, boolean namesTable) implements Part {
    @Override
    public void addTo(BoundSql sql, Context context) {
      Object value = context.evaluate(expression);
      if (value instanceof SqlIdentifier name) {
        sql.name(quote(name, context.session()));
      } else if (value instanceof List<?> array) {
        Lists.addValues(sql, array);
      } else {
        sql.value(value);
      }
    }

    private String quote(SqlIdentifier name, Session session) {
      if (namesTable && name.parts().size() == 1) {
        return TableNames.quote(session, name.parts().get(0));
      }
      return name.parts().stream().map(session.dialect()::quote).collect(Collectors.joining("."));
    }
  }
}
