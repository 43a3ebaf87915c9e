package dev.sluice.expressions.nodered;

import dev.sluice.api.option.OptionException;
import dev.sluice.api.value.Values;
import java.util.ArrayList;
import java.util.List;

/** Splits a property expression into keys: text, array indexes and nested paths. */
final class PathParser {
  private static final int MAX_INDEX_DIGITS = 9;
  private static final int MAX_NESTING = 50;
  private static final String ENDS_A_NAME = ".[]'\" ";

  private final String text;
  private int position;

  private PathParser(String text) {
    this.text = text;
  }

  static List<Object> keys(String text) {
    PathParser parser = new PathParser(text);
    List<Object> keys = parser.path(0);
    if (!parser.atEnd()) {
      throw parser.unexpected();
    }
    return keys;
  }

  private List<Object> path(int nesting) {
    if (nesting > MAX_NESTING) {
      throw invalid("its brackets are nested too deeply");
    }
    List<Object> keys = new ArrayList<>();
    keys.add(isAtQuote() ? quoted() : name());
    while (!atEnd() && !isAt(']')) {
      if (skip('[')) {
        keys.add(bracketed(nesting));
      } else if (skip('.') || text.charAt(position - 1) == ']') {
        keys.add(name());
      } else {
        throw unexpected();
      }
    }
    return keys;
  }

  private Object name() {
    int start = position;
    while (!atEnd() && ENDS_A_NAME.indexOf(text.charAt(position)) < 0) {
      position++;
    }
    if (position == start) {
      throw unexpected();
    }
    String name = text.substring(start, position);
    // Digits count as an index only before a dot: setting "a.0" makes an object, "a.0.b" an array.
    return isAt('.') && isIndex(name) ? Integer.valueOf(name) : name;
  }

  private Object bracketed(int nesting) {
    Object key;
    if (isAtQuote()) {
      key = quoted();
    } else if (text.startsWith("msg.", position) || text.startsWith("msg[", position)) {
      int start = position;
      List<Object> keys = path(nesting + 1);
      key = new PropertyPath(text.substring(start, position), keys.subList(1, keys.size()));
    } else {
      key = digits();
    }
    if (!skip(']')) {
      throw unexpected();
    }
    return key;
  }

  private Object digits() {
    int start = position;
    while (!atEnd() && isDigit(text.charAt(position))) {
      position++;
    }
    if (position == start) {
      throw unexpected();
    }
    String digits = text.substring(start, position);
    return isIndex(digits) ? Integer.valueOf(digits) : digits;
  }

  private String quoted() {
    int end = text.indexOf(text.charAt(position), position + 1);
    if (end < 0) {
      throw invalid("a quote is not closed");
    }
    if (end == position + 1) {
      throw invalid("a name in quotes is empty");
    }
    String name = text.substring(position + 1, end);
    position = end + 1;
    return name;
  }

  static boolean isIndex(String name) {
    if (name.isEmpty() || name.length() > MAX_INDEX_DIGITS) {
      return false;
    }
    for (int i = 0; i < name.length(); i++) {
      if (!isDigit(name.charAt(i))) {
        return false;
      }
    }
    return true;
  }

  private static boolean isDigit(char character) {
    return character >= '0' && character <= '9';
  }

  private boolean atEnd() {
    return position == text.length();
  }

  private boolean isAt(char character) {
    return !atEnd() && text.charAt(position) == character;
  }

  private boolean isAtQuote() {
    return isAt('"') || isAt('\'');
  }

  private boolean skip(char character) {
    boolean found = isAt(character);
    if (found) {
      position++;
    }
    return found;
  }

  private OptionException unexpected() {
    if (atEnd()) {
      return invalid(text.isEmpty() ? "it is empty" : "it ends too early");
    }
    return invalid("unexpected '" + text.charAt(position) + "' at position " + position);
  }

  private OptionException invalid(String reason) {
    return new OptionException(
        position,
        "Invalid property expression "
            + Values.describe(text)
            + ": "
            + reason
            + ". Write one such as payload.items[0][\"unit price\"].");
  }
}
