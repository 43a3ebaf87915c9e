package dev.sluice.expressions.nodered;

import dev.sluice.api.FlowException;
import dev.sluice.api.option.OptionException;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** A regular expression in JavaScript's dialect. */
public final class RegExp {
  private static final Pattern REFERENCE = Pattern.compile("\\$(?:[$&`']|\\d\\d?|<[^>]*>)");

  private final String source;
  private final String flags;
  private final Pattern pattern;
  private final List<String> groupNames;

  private RegExp(String source, String flags) {
    this.source = source;
    this.flags = flags;
    RegExpDialect dialect = new RegExpDialect(source, flags);
    int cases = flags.contains("i") ? Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE : 0;
    pattern = Pattern.compile(dialect.inJava(), cases);
    groupNames = dialect.groupNames();
  }

  /**
   * Compiles it. Of the flags, {@code i}, {@code m}, {@code s} and {@code u} matter.
   *
   * @throws OptionException if it is malformed
   */
  public static RegExp of(String source, String flags) {
    try {
      return new RegExp(source, flags);
    } catch (PatternSyntaxException e) {
      throw new OptionException(
          "Invalid regular expression /" + source + "/: " + e.getDescription() + ".");
    }
  }

  /** One that matches just this text. */
  public static RegExp literal(String text) {
    return of(text.replaceAll("[\\\\^$.*+?()\\[\\]{}|]", "\\\\$0"), "");
  }

  public String source() {
    return source;
  }

  public String flags() {
    return flags;
  }

  /** Whether it matches anywhere in the text. */
  public boolean test(String text) {
    return search(text, Matcher::find);
  }

  /** Replaces every match. The replacement may hold {@code $1}, {@code $&} and the like. */
  public String replaceAll(String text, String replacement) {
    return search(
        text,
        matcher ->
            matcher.replaceAll(
                match -> Matcher.quoteReplacement(expand(replacement, match, text))));
  }

  private <T> T search(String text, Function<Matcher, T> work) {
    try {
      return work.apply(pattern.matcher(text));
    } catch (StackOverflowError e) {
      throw new FlowException(
          "The text is too long for " + this + ". Repeat a class such as [ab]*, not a group.", e);
    }
  }

  private String expand(String replacement, MatchResult match, String text) {
    if (replacement.indexOf('$') < 0) {
      return replacement;
    }
    return REFERENCE
        .matcher(replacement)
        .replaceAll(found -> Matcher.quoteReplacement(referredTo(found.group(), match, text)));
  }

  private String referredTo(String reference, MatchResult match, String text) {
    return switch (reference.charAt(1)) {
      case '$' -> "$";
      case '&' -> match.group();
      case '`' -> text.substring(0, match.start());
      case '\'' -> text.substring(match.end());
      case '<' -> named(reference, match);
      default -> numbered(reference, match);
    };
  }

  private String named(String reference, MatchResult match) {
    if (groupNames.stream().allMatch(String::isEmpty)) {
      return reference;
    }
    int group = groupNames.indexOf(reference.substring(2, reference.length() - 1)) + 1;
    return group == 0 ? "" : Objects.requireNonNullElse(match.group(group), "");
  }

  /** {@code $12} is group 12 if there is one, and otherwise group 1 and a digit. */
  private static String numbered(String reference, MatchResult match) {
    for (int end = reference.length(); end > 1; end--) {
      int group = Integer.parseInt(reference, 1, end, 10);
      if (group > 0 && group <= match.groupCount()) {
        return Objects.requireNonNullElse(match.group(group), "") + reference.substring(end);
      }
    }
    return reference;
  }

  @Override
  public String toString() {
    return "/" + (source.isEmpty() ? "(?:)" : source) + "/" + flags;
  }
}
