package dev.sluice.expressions;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** Functions that take a regular expression. */
final class RegexFunctions {
  /** The flags of {@link Pattern}, under their own names. */
  enum Flag {
    CANON_EQ(Pattern.CANON_EQ),
    CASE_INSENSITIVE(Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE),
    COMMENTS(Pattern.COMMENTS),
    DOTALL(Pattern.DOTALL),
    LITERAL(Pattern.LITERAL),
    MULTILINE(Pattern.MULTILINE),
    UNICODE_CASE(Pattern.UNICODE_CASE),
    UNICODE_CHARACTER_CLASS(Pattern.UNICODE_CHARACTER_CLASS),
    UNIX_LINES(Pattern.UNIX_LINES);

    private final int bits;

    Flag(int bits) {
      this.bits = bits;
    }
  }

  /** A regular expression, compiled once for each flag that it is used with. */
  static final class Regex {
    private final Pattern pattern;
    private final Map<Flag, Pattern> flagged = new ConcurrentHashMap<>();

    Regex(String source) {
      pattern = compile(source, 0);
    }

    private Pattern with(@Nullable Flag flag) {
      return flag == null
          ? pattern
          : flagged.computeIfAbsent(flag, key -> compile(pattern.pattern(), key.bits));
    }

    private static Pattern compile(String source, int flags) {
      try {
        return Pattern.compile(source, flags);
      } catch (PatternSyntaxException e) {
        throw new BadValue(
            source,
            "is not a regular expression: "
                + e.getDescription()
                + ". Put \\ before a sign that stands for itself.");
      }
    }
  }

  private RegexFunctions() {}

  @Builtin(
      signature = "MATCHES(text, regex)",
      help = "Whether the whole text matches. False for null.",
      examples = {
        "MATCHES('123-456-7890', '\\d{3}-\\d{3}-\\d{4}') -> true",
        "MATCHES('a1', '\\d') -> false"
      })
  static boolean matches(@Nullable String text, Regex regex) {
    return text != null && regex.pattern.matcher(text).matches();
  }

  @Builtin(
      signature = "REPLACE(text, regex, with)",
      help =
          "Replaces every match. If the regex has groups, `$1` stands for the first and `\\$` for a dollar sign.",
      examples = {
        "REPLACE('5 USD or 6 USD', 'USD', '$') -> \"5 $ or 6 $\"",
        "REPLACE('Doe, Jo', '(\\w+), (\\w+)', '$2 $1') -> \"Jo Doe\""
      })
  static String replace(String text, Regex regex, String with) {
    Matcher matcher = regex.pattern.matcher(text);
    try {
      return matcher.replaceAll(matcher.groupCount() == 0 ? Matcher.quoteReplacement(with) : with);
    } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
      throw new BadValue(with, "names no group of the regex. Write \\$ for a dollar sign.");
    }
  }

  @Builtin(
      signature = "SPLIT(text, regex)",
      help = "The parts between the matches, empty ones included.",
      examples = {
        "SPLIT('Hello, world!', ' ') -> [\"Hello,\",\"world!\"]",
        "SPLIT('a..', '\\.') -> [\"a\",\"\",\"\"]"
      })
  static List<String> split(String text, Regex regex) {
    return new ArrayList<>(Arrays.asList(regex.pattern.split(text, -1)));
  }

  @Builtin(
      signature = "STRINGMATCHES(text, regex, flag?)",
      help = "All matches. `flag` names a flag of `java.util.regex.Pattern`.",
      examples = "STRINGMATCHES('Hello, world!', 'hello', 'CASE_INSENSITIVE') -> [\"Hello\"]")
  static List<String> stringMatches(String text, Regex regex, @Nullable Flag flag) {
    Matcher matcher = regex.with(flag).matcher(text);
    List<String> matches = new ArrayList<>();
    while (matcher.find()) {
      matches.add(matcher.group());
    }
    return matches;
  }
}
