package dev.sluice.expressions;

import dev.sluice.api.Message;
import dev.sluice.api.Scope;
import dev.sluice.api.option.Expression;
import dev.sluice.api.option.OptionException;
import dev.sluice.api.value.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Text with double braces, cut into its literal parts and the expressions between them. */
public final class Template {
  private final List<String> literals;
  private final List<Expression> expressions;
  private final List<String> sources;

  private Template(List<String> literals, List<Expression> expressions, List<String> sources) {
    this.sources = sources;
    this.literals = List.copyOf(literals);
    this.expressions = List.copyOf(expressions);
  }

  /** Compiles text. A mistake is an {@link OptionException} with its offset. */
  public static Template parse(String text) {
    List<String> literals = new ArrayList<>();
    List<Expression> expressions = new ArrayList<>();
    List<String> sources = new ArrayList<>();
    int from = 0;
    for (int open = text.indexOf("{{"); open >= 0; open = text.indexOf("{{", from)) {
      literals.add(text.substring(from, open));
      Cursor cursor = new Cursor(text, open);
      expressions.add(new Parser(cursor).braces());
      from = cursor.position();
      sources.add(Blanks.trim(text.substring(open + 2, from - 2)));
    }
    literals.add(text.substring(from));
    return new Template(literals, expressions, sources);
  }

  static Template of(Expression whole) {
    return new Template(List.of("", ""), List.of(whole), List.of("the JSONata"));
  }

  /** The text before, between and after the expressions: one more than there are of those. */
  public List<String> literals() {
    return literals;
  }

  public List<Expression> expressions() {
    return expressions;
  }

  /** An expression as it was written, for errors. */
  public String source(int index) {
    return sources.get(index);
  }

  /** The one expression, if only blanks surround it. */
  @Nullable Expression alone() {
    boolean alone = expressions.size() == 1 && Blanks.trim(String.join("", literals)).isEmpty();
    return alone ? expressions.get(0) : null;
  }

  boolean isOneExpression() {
    return expressions.size() == 1 && literals.get(0).isEmpty() && literals.get(1).isEmpty();
  }

  Optional<String> constant() {
    return expressions.isEmpty() ? Optional.of(literals.get(0)) : Optional.empty();
  }

  /** The value of the one expression, with its type, or else the text. */
  Expression asValue() {
    if (expressions.isEmpty()) {
      return new Constant(literals.get(0));
    }
    // YAML's block notation, which long expressions need, ends its text with a line break.
    boolean isBlock = expressions.size() == 1 && literals.equals(List.of("", "\n"));
    return isOneExpression() || isBlock ? expressions.get(0) : this::render;
  }

  String render(Message message, Scope scope, @Nullable Object item) {
    if (expressions.isEmpty()) {
      return literals.get(0);
    }
    StringBuilder text = new StringBuilder(64).append(literals.get(0));
    for (int i = 0; i < expressions.size(); i++) {
      text.append(Values.text(expressions.get(i).evaluate(message, scope, item)));
      text.append(literals.get(i + 1));
    }
    return text.toString();
  }
}
