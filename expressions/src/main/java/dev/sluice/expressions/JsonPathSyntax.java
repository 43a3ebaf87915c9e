package dev.sluice.expressions;

import dev.sluice.api.Suggestions;
import dev.sluice.api.option.OptionException;
import dev.sluice.api.value.Values;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the mistakes in a JSONPath that Jayway would take for a key, or meet only when it runs. */
final class JsonPathSyntax {
  private static final List<String> FUNCTIONS =
      List.of(
          "min", "max", "sum", "avg", "stddev", "length", "size", "keys", "first", "last", "index",
          "concat", "append");

  private static final Pattern CALL = Pattern.compile("\\.(\\w+)\\(");

  private JsonPathSyntax() {}

  /** The path with plain blanks outside its quotes, and none at its ends. */
  static String checked(String raw) {
    String bare = Blanks.withoutQuoted(raw);
    int start = Blanks.skip(bare, 0);
    if (!bare.startsWith("$", start)) {
      throw refusal(raw, start, "it must start with $");
    }
    checkBrackets(raw, bare);
    for (Matcher call = CALL.matcher(bare); call.find(); ) {
      if (!FUNCTIONS.contains(call.group(1))) {
        throw new OptionException(
            call.start(1),
            "JSONPath has no function \""
                + call.group(1)
                + "\"."
                + Suggestions.forName(call.group(1), FUNCTIONS));
      }
    }
    return Blanks.plainOutsideQuotes(raw).strip();
  }

  private static void checkBrackets(String raw, String bare) {
    int depth = 0;
    for (int i = 0; i < bare.length(); i++) {
      char character = bare.charAt(i);
      if (character == '[' || character == '(') {
        depth++;
      } else if (character == ']' || character == ')') {
        depth--;
      } else if (depth == 0 && "=<>!&|".indexOf(character) >= 0) {
        throw refusal(raw, i, "a comparison belongs in a filter");
      } else if ("“”‘’".indexOf(character) >= 0) {
        throw refusal(raw, i, "its quotes must be straight");
      }
      if (depth < 0) {
        throw refusal(raw, i, "this " + character + " closes nothing");
      }
      if (depth > Parser.MAX_DEPTH) {
        throw refusal(raw, i, "it is nested more than " + Parser.MAX_DEPTH + " deep");
      }
    }
    if (depth > 0) {
      throw refusal(raw, raw.length(), "a bracket is not closed");
    }
  }

  static OptionException refusal(String raw, int offset, String reason) {
    return new OptionException(
        offset,
        Values.describe(raw)
            + " is not a JSONPath: "
            + reason.strip().replaceFirst("\\.$", "")
            + ". Write one like $.orders[?(@.qty > 5)].");
  }
}
