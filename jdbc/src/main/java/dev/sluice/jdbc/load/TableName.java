package dev.sluice.jdbc.load;

import dev.sluice.api.FlowException;
import dev.sluice.api.value.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A table's name as users write it: parts between dots, of which any may be in quotes. */
record TableName(String text, List<Part> parts) {
  private static final Pattern PART =
      Pattern.compile(
          "\\G(?:\"((?:[^\"]++|\"\")++)\"|`((?:[^`]++|``)++)`|\\[([^]]++)]|([^.\"`\\[][^.]*+))(?:\\.(?!\\z)|\\z)");
  private static final int MOST_PARTS = 3;

  /** A part in quotes is taken as it is; any other may be folded as the database folds names. */
  record Part(String name, boolean quoted) {
    String folded(UnaryOperator<String> folding) {
      return quoted ? name : folding.apply(name);
    }

    /** What an existing table may be called, the closer spelling first. */
    List<String> spellings(UnaryOperator<String> folding) {
      return Stream.of(name, folded(folding)).distinct().toList();
    }
  }

  static TableName parse(String text) {
    String bare = text.strip();
    List<Part> parts = new ArrayList<>();
    Matcher matcher = PART.matcher(bare);
    int end = 0;
    while (matcher.find()) {
      parts.add(part(matcher));
      end = matcher.end();
    }
    if (parts.isEmpty() || parts.size() > MOST_PARTS || end < bare.length()) {
      throw new FlowException(
          Values.describe(text)
              + " is not a table's name. Write orders or sales.orders, with double quotes around a"
              + " part that has a dot in it.");
    }
    return new TableName(bare, List.copyOf(parts));
  }

  private static Part part(Matcher matcher) {
    if (matcher.group(1) != null) {
      return new Part(matcher.group(1).replace("\"\"", "\""), true);
    }
    if (matcher.group(2) != null) {
      return new Part(matcher.group(2).replace("``", "`"), true);
    }
    boolean bracketed = matcher.group(3) != null;
    return new Part(matcher.group(bracketed ? 3 : 4), bracketed);
  }

  Part table() {
    return parts.get(parts.size() - 1);
  }

  Optional<Part> schema() {
    return fromEnd(2);
  }

  Optional<Part> catalog() {
    return fromEnd(3);
  }

  private Optional<Part> fromEnd(int position) {
    return parts.size() < position
        ? Optional.empty()
        : Optional.of(parts.get(parts.size() - position));
  }

  @Override
  public String toString() {
    return text.startsWith("\"") ? text : '"' + text + '"';
  }
}
