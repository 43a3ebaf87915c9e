package dev.sluice.expressions;

import dev.sluice.api.option.OptionException;
import dev.sluice.api.value.Values;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the words, numbers and strings of double braces. */
final class Cursor {
  /** What {@link #peek} gives at the end of the text. */
  static final char END = '\0';

  private static final Pattern NUMBER = Pattern.compile("-?\\d+(\\.\\d+)?([eE][-+]?\\d+)?");
  private static final Pattern NAME = Pattern.compile("[\\p{L}\\p{M}\\p{N}_$-]+");
  private static final Pattern CODE_UNIT = Pattern.compile("u\\p{XDigit}{4}");

  private final String text;
  private int position;

  Cursor(String text, int position) {
    this.text = text;
    this.position = position;
  }

  int position() {
    return position;
  }

  /** Moves to the next character that is no blank, and returns its position. */
  int skipBlanks() {
    position = Blanks.skip(text, position);
    return position;
  }

  /** The next character that is no blank. */
  char peek() {
    return skipBlanks() < text.length() ? text.charAt(position) : END;
  }

  /** The text from an earlier position up to here. */
  String since(int start) {
    return text.substring(start, position);
  }

  boolean at(String symbol) {
    return text.startsWith(symbol, skipBlanks());
  }

  /** Moves past text of some form if it comes next. */
  Optional<String> take(Pattern form) {
    Matcher matcher = form.matcher(text).region(skipBlanks(), text.length());
    if (!matcher.lookingAt()) {
      return Optional.empty();
    }
    position = matcher.end();
    return Optional.of(matcher.group());
  }

  /** Moves past a symbol if it comes next. */
  boolean take(String symbol) {
    boolean found = at(symbol);
    position += found ? symbol.length() : 0;
    return found;
  }

  void expect(String symbol, String expected) {
    if (!take(symbol)) {
      throw unexpected(expected);
    }
  }

  String name(String expected) {
    return match(NAME, expected);
  }

  Object number() {
    int start = skipBlanks();
    String digits = match(NUMBER, "a number");
    try {
      return Numbers.simplest(Coercions.number(digits));
    } catch (BadValue e) {
      throw new OptionException(start, e.getMessage());
    }
  }

  boolean atString() {
    return peek() == '"' || peek() == '\'';
  }

  String string() {
    int start = skipBlanks();
    char quote = text.charAt(position++);
    StringBuilder string = new StringBuilder();
    while (position < text.length()) {
      char character = text.charAt(position++);
      if (character == quote) {
        return string.toString();
      }
      string.append(character == '\\' && position < text.length() ? escaped() : character);
    }
    throw new OptionException(start, "This text is not closed. End it with " + quote + ".");
  }

  /**
   * An unknown escape keeps its backslash, so that a regular expression can be written as it is.
   */
  private char escaped() {
    int known = "\"'\\/nrt".indexOf(text.charAt(position));
    if (known >= 0) {
      position++;
      return "\"'\\/\n\r\t".charAt(known);
    }
    Matcher code = CODE_UNIT.matcher(text).region(position, text.length());
    if (!code.lookingAt()) {
      return '\\';
    }
    position = code.end();
    return (char) Integer.parseInt(code.group().substring(1), 16);
  }

  /** Reads on in the JSON string that starts at a position, up to its end or to double braces. */
  String jsonText(int start) {
    char quote = text.charAt(start);
    StringBuilder string = new StringBuilder();
    while (position < text.length() && text.charAt(position) != '\n') {
      if (text.charAt(position) == quote || text.startsWith("{{", position)) {
        return string.toString();
      }
      char character = text.charAt(position++);
      string.append(character == '\\' && position < text.length() ? escapedInJson() : character);
    }
    throw new OptionException(
        start, "This text is not closed on its line. End it with " + quote + ".");
  }

  private char escapedInJson() {
    int control = "bf".indexOf(text.charAt(position));
    if (control >= 0) {
      position++;
      return "\b\f".charAt(control);
    }
    int backslash = position - 1;
    char meant = escaped();
    if (position == backslash + 1) {
      throw new OptionException(backslash, "This is no escape of JSON. Write a backslash twice.");
    }
    return meant;
  }

  private String match(Pattern pattern, String expected) {
    return take(pattern).orElseThrow(() -> unexpected(expected));
  }

  OptionException unexpectedInJson(String expected) {
    return unexpected(expected, Cursor::remedyInJson);
  }

  private static String remedyInJson(String found) {
    return switch (found) {
      case "“", "”", "„", "‘", "’" -> " Use straight quotes.";
      case "}", "]" -> " Is there a comma or a bracket too many?";
      case ",", "\"", "'", ":" -> "";
      default -> " Put text in quotes, and an expression in double braces.";
    };
  }

  OptionException unexpected(String expected) {
    return unexpected(expected, Cursor::remedy);
  }

  private OptionException unexpected(String expected, UnaryOperator<String> remedy) {
    if (skipBlanks() == text.length()) {
      return new OptionException(position, "Expected " + expected + ", but the text ends.");
    }
    String found = Character.toString(text.codePointAt(position));
    return new OptionException(
        position,
        "Expected "
            + expected
            + ", but found "
            + Values.describe(found)
            + "."
            + remedy.apply(found));
  }

  private static String remedy(String found) {
    return switch (found) {
      case "+" -> " There are no operators: use SUM(a, b) or CONCAT(a, b).";
      case "-" -> " There are no operators: use SUBTRACT(a, b).";
      case "*" -> " There are no operators: use MULTIPLY(a, b).";
      case "/" -> " There are no operators: use DIVIDE(a, b).";
      case "=" -> " There are no operators: use EQUALTO(a, b).";
      case "!" -> " There are no operators: use NOT(a) or NOT(EQUALTO(a, b)).";
      case ">" -> " There are no operators: use GREATERTHAN(a, b).";
      case "<" -> " There are no operators: use LESSTHAN(a, b).";
      case "&" -> " There are no operators: use AND(a, b).";
      case "|" -> " There are no operators: use OR(a, b) or DEFAULT(a, b).";
      case "?" -> " There are no operators: use IF(condition, a, b).";
      case "“", "”", "„", "‘", "’" -> " Use straight quotes.";
      case ",", "}", ")", "]" -> "";
      default ->
          " Write a name with blanks or signs as in item[\"Net €\"], and braces as {{ \"{{\" }}.";
    };
  }
}
