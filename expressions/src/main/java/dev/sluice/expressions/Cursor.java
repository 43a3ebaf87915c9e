package dev.sluice.expressions;

import dev.sluice.api.option.OptionException;
import dev.sluice.api.value.Values;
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

  /** Moves past a symbol if it comes next. */
  boolean take(String symbol) {
    boolean found = text.startsWith(symbol, skipBlanks());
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

  private String match(Pattern pattern, String expected) {
    Matcher matcher = pattern.matcher(text).region(skipBlanks(), text.length());
    if (!matcher.lookingAt()) {
      throw unexpected(expected);
    }
    position = matcher.end();
    return matcher.group();
  }

  OptionException unexpected(String expected) {
    if (skipBlanks() == text.length()) {
      return new OptionException(position, "Expected " + expected + ", but the text ends.");
    }
    String found = Character.toString(text.codePointAt(position));
    return new OptionException(
        position,
        "Expected " + expected + ", but found " + Values.describe(found) + "." + remedy(found));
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
