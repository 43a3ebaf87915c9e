package dev.sluice.nodes.sql.script;

import dev.sluice.api.option.OptionException;
import dev.sluice.jdbc.BoundSql;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;

/**
 * A statement, cut where its values go. Nobody changes the fragments.
 *
 * @param fragments the SQL before, between and after the marks
 */
public record MarkedSql(List<BoundSql> fragments, List<String> marks) {
  static MarkedSql of(List<Token> tokens, Syntax syntax) {
    List<BoundSql> fragments = new ArrayList<>(List.of(new BoundSql()));
    List<String> marks = new ArrayList<>();
    for (Token token : tokens) {
      BoundSql last = fragments.get(marks.size());
      if (token.kind() == Token.Kind.MARK) {
        marks.add(token.text());
        fragments.add(new BoundSql());
      } else if (!token.is("?")) {
        last.text(token.text());
      } else if (syntax == Syntax.POSTGRESQL) {
        last.questionMark();
      } else {
        throw new OptionException(
            token.offset(), "A ? in SQL has no value. Write a placeholder, such as @1:i@.");
      }
    }
    return new MarkedSql(List.copyOf(fragments), List.copyOf(marks));
  }

  /** Adds the statement to some SQL, and has each mark filled in by its index. */
  public BoundSql appendTo(BoundSql sql, IntConsumer fill) {
    for (int i = 0; i < marks.size(); i++) {
      sql.append(fragments.get(i));
      fill.accept(i);
    }
    return sql.append(fragments.get(marks.size()));
  }
}
