package dev.sluice.nodes.print.template;

import dev.sluice.api.value.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** The values of one letter, and the marks that stand for them until the HTML has been parsed. */
final class Slots {
  /** Unicode reserves these for a program's own use. */
  private static final char OPEN = '\ufdd0';

  private static final char CLOSE = '\ufdd1';

  private final List<Object> values = new ArrayList<>();

  void clear() {
    values.clear();
  }

  String mark(Object value) {
    if (value.equals("")) {
      return "";
    }
    values.add(value);
    return OPEN + Integer.toString(values.size() - 1) + CLOSE;
  }

  /** Replaces the marks by their values, each escaped as its surroundings need. */
  String fill(String text, String language, UnaryOperator<String> escape) {
    int open = text.indexOf(OPEN);
    if (open < 0) {
      return text;
    }
    StringBuilder filled = new StringBuilder();
    int done = 0;
    for (; open >= 0; open = text.indexOf(OPEN, done)) {
      int close = text.indexOf(CLOSE, open);
      Object value = values.get(Integer.parseInt(text, open + 1, close, 10));
      String spelled =
          value instanceof Tag.Formatted formatted ? formatted.text(language) : Values.text(value);
      filled.append(text, done, open).append(escape.apply(spelled));
      done = close + 1;
    }
    return filled.append(text, done, text.length()).toString();
  }
}
