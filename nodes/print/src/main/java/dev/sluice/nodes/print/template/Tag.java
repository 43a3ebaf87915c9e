package dev.sluice.nodes.print.template;

import dev.sluice.api.FlowException;
import dev.sluice.api.Suggestions;
import dev.sluice.expressions.LocalFormat;
import java.time.ZoneId;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What stands between Mustache's braces: {@code name}, {@code name?} or {@code name | format}. */
record Tag(String name, List<String> path, boolean isOptional, @Nullable LocalFormat format) {
  private static final Pattern PARTS =
      Pattern.compile("(?s)(.*?)(\\?)?\\s*(?:\\|\\s*(\\S*)\\s*(.*))?\\z");

  /** A value that waits to learn the language of the place where it stands. */
  record Formatted(Tag tag, LocalFormat format, Object value) {
    String text(String language) {
      try {
        return format.format(value, language);
      } catch (FlowException e) {
        throw new FlowException("field \"" + tag.name() + "\": " + e.getMessage(), e);
      }
    }
  }

  static Tag parse(String text, ZoneId zone) {
    MatchResult parts = PARTS.matcher(text).results().findFirst().orElseThrow();
    String name = parts.group(1);
    LocalFormat format =
        parts.group(3) == null ? null : format(parts.group(3), parts.group(4), zone);
    return new Tag(name, List.of(name.split("\\.", -1)), parts.group(2) != null, format);
  }

  private static LocalFormat format(String kind, String argument, ZoneId zone) {
    return switch (kind) {
      case "number" -> LocalFormat.number(argument.isEmpty() ? "#,##0.###############" : argument);
      case "currency" -> LocalFormat.currency(argument);
      case "date" -> LocalFormat.date(argument.isEmpty() ? "long" : argument, zone);
      default ->
          throw new FlowException(
              "There is no format \""
                  + kind
                  + "\"."
                  + Suggestions.forName(kind, List.of("number", "currency", "date")));
    };
  }

  @Nullable Object formatted(@Nullable Object value) {
    return format == null || value == null || value.equals("")
        ? value
        : new Formatted(this, format, value);
  }
}
