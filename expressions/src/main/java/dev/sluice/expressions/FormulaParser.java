package dev.sluice.expressions;

import dev.sluice.api.value.Undefined;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds out whether JSONata, which the library has accepted, is a {@link Formula}. */
final class FormulaParser {
  private static final int CONDITIONAL = 20;
  private static final int NEGATION = 70;
  private static final String NAME = "[A-Za-z_]\\w*+";
  private static final Pattern OPERATOR =
      Pattern.compile("[!<>]=|[-+*/%&=<>]|(?:and|or)(?=[\\s(])");
  private static final Pattern NUMBER = Pattern.compile("\\d++(?:\\.\\d++)?+(?:[eE][-+]?\\d++)?+");
  private static final Pattern TEXT = Pattern.compile("\"[^\"\\\\]*+\"|'[^'\\\\]*+'");
  private static final Pattern PATH = Pattern.compile("\\$?" + NAME + "(?:\\." + NAME + ")*+");
  private static final Pattern CALL = Pattern.compile("\\$" + NAME + "\\(");
  private static final Set<String> KEYWORDS = Set.of("and", "or", "in", "true", "false", "null");

  private final String source;
  private int position;

  private FormulaParser(String source) {
    this.source = source;
  }

  private static final class NoFormula extends Exception {
    private static final long serialVersionUID = 1L;
  }

  static Optional<Formula> parse(String source) {
    try {
      FormulaParser parser = new FormulaParser(source);
      Formula formula = parser.expression(0);
      return Blanks.skip(source, parser.position) == source.length()
          ? Optional.of(formula)
          : Optional.empty();
    } catch (NoFormula e) {
      return Optional.empty();
    }
  }

  /** Reads up to the first operator that binds no tighter than this. */
  private Formula expression(int precedence) throws NoFormula {
    Formula left = operand();
    for (Optional<FormulaOperator> next = operator(precedence);
        next.isPresent();
        next = operator(precedence)) {
      left = new Formula.Operation(next.get(), left, expression(next.get().precedence));
    }
    if (precedence < CONDITIONAL && skip('?')) {
      Formula then = expression(0);
      return new Formula.Conditional(
          left, then, skip(':') ? expression(0) : new Formula.Literal(Undefined.VALUE));
    }
    return left;
  }

  private Optional<FormulaOperator> operator(int precedence) {
    int start = position;
    String symbol = take(OPERATOR);
    Optional<FormulaOperator> found =
        Stream.of(FormulaOperator.values())
            .filter(operator -> operator.symbol.equals(symbol) && operator.precedence > precedence)
            .findFirst();
    if (found.isEmpty()) {
      position = start;
    }
    return found;
  }

  private Formula operand() throws NoFormula {
    if (skip('(')) {
      Formula inner = expression(0);
      require(skip(')'));
      return inner;
    }
    if (skip('{')) {
      return construction();
    }
    if (skip('-')) {
      return new Formula.Operation(
          FormulaOperator.MINUS, new Formula.Literal(0L), expression(NEGATION));
    }
    String number = take(NUMBER);
    if (!number.isEmpty()) {
      return new Formula.Literal(FormulaValues.number(Double.parseDouble(number)));
    }
    String quoted = take(TEXT);
    if (!quoted.isEmpty()) {
      return new Formula.Literal(unquote(quoted));
    }
    String opening = take(CALL);
    return opening.isEmpty() ? named(take(PATH)) : call(opening.substring(1, opening.length() - 1));
  }

  private Formula call(String name) throws NoFormula {
    Function<List<Number>, Number> aggregate = FormulaFunctions.AGGREGATES.get(name);
    if (aggregate == null) {
      return new Formula.Call(name, FormulaFunctions.OF_VALUES.get(name), listUpTo(')'));
    }
    List<Formula> parts = skip('[') ? listUpTo(']') : List.of(expression(0));
    require(skip(')'));
    return new Formula.Aggregate(name, aggregate, parts);
  }

  private List<Formula> listUpTo(char end) throws NoFormula {
    List<Formula> elements = new ArrayList<>();
    while (!skip(end)) {
      require(elements.isEmpty() || skip(','));
      elements.add(expression(0));
    }
    return elements;
  }

  private Formula construction() throws NoFormula {
    List<String> keys = new ArrayList<>();
    List<Formula> values = new ArrayList<>();
    do {
      String quoted = take(TEXT);
      require(!quoted.isEmpty() && skip(':') && !keys.contains(unquote(quoted)));
      keys.add(unquote(quoted).intern());
      values.add(expression(0));
    } while (skip(','));
    require(skip('}'));
    return new Formula.Construction(keys, values);
  }

  private static Formula named(String text) throws NoFormula {
    return switch (text) {
      case "true", "false" -> new Formula.Literal(Boolean.valueOf(text));
      case "null" -> new Formula.Literal(null);
      default -> path(text);
    };
  }

  private static Formula path(String text) throws NoFormula {
    List<String> names = Stream.of(text.split("\\.", -1)).map(String::intern).toList();
    require(!text.isEmpty() && names.stream().noneMatch(KEYWORDS::contains));
    return text.startsWith("$")
        ? new Formula.Path(
            names.get(0).substring(1).intern(), List.copyOf(names.subList(1, names.size())))
        : new Formula.Path(null, names);
  }

  private static String unquote(String quoted) {
    return quoted.substring(1, quoted.length() - 1);
  }

  /** The next token if it matches, and otherwise nothing. */
  private String take(Pattern pattern) {
    Matcher token = pattern.matcher(source).region(Blanks.skip(source, position), source.length());
    if (!token.lookingAt()) {
      return "";
    }
    position = token.end();
    return token.group();
  }

  private boolean skip(char symbol) {
    int next = Blanks.skip(source, position);
    boolean found = next < source.length() && source.charAt(next) == symbol;
    if (found) {
      position = next + 1;
    }
    return found;
  }

  private static void require(boolean holds) throws NoFormula {
    if (!holds) {
      throw new NoFormula();
    }
  }
}
