package dev.sluice.expressions.nodered;

import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.IsoFields;
import java.time.temporal.WeekFields;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A date pattern with the tokens of Moment.js, such as {@code YYYY-MM-DD HH:mm}. */
final class MomentFormat {
  private static final Pattern TOKEN =
      Pattern.compile(
          "\\[[^\\[]*]|\\\\.|LTS?|L{1,4}|l{1,4}|[MDdQWw]o|DDDo|M{1,4}|D{1,4}|d{1,4}|YYYY|YY?|gggg|gg"
              + "|GGGG|GG|ww?|WW?|HH?|hh?|kk?|mm?|ss?|S{1,9}|ZZ?|zz?|[QEeAaXx]|.",
          Pattern.DOTALL);

  private static final WeekFields LOCAL_WEEKS = WeekFields.SUNDAY_START;

  private final List<Function<ZonedDateTime, String>> parts;

  MomentFormat(String pattern, Locale locale) {
    parts = tokens(pattern).stream().map(token -> part(token, locale)).toList();
  }

  static List<String> tokens(String pattern) {
    return TOKEN.matcher(pattern).results().map(MatchResult::group).toList();
  }

  String format(ZonedDateTime time) {
    StringBuilder text = new StringBuilder();
    parts.forEach(part -> text.append(part.apply(time)));
    return text.toString();
  }

  private static Function<ZonedDateTime, String> part(String token, Locale locale) {
    String shorthand = shorthand(token);
    if (shorthand != null) {
      return new MomentFormat(shorthand, locale)::format;
    }
    String inJava = inJava(token);
    if (inJava != null) {
      return DateTimeFormatter.ofPattern(inJava, locale)::format;
    }
    return switch (token) {
      case "a" -> time -> time.getHour() < 12 ? "am" : "pm";
      case "dd" -> part("ddd", locale).andThen(name -> name.substring(0, 2));
      case "d", "e" -> time -> String.valueOf(time.getDayOfWeek().getValue() % 7);
      case "E" -> time -> String.valueOf(time.getDayOfWeek().getValue());
      case "w", "ww" -> time -> padded(time.get(LOCAL_WEEKS.weekOfWeekBasedYear()), token);
      case "W", "WW" -> time -> padded(time.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR), token);
      case "gg", "gggg" -> time -> padded(time.get(LOCAL_WEEKS.weekBasedYear()), token);
      case "GG", "GGGG" -> time -> padded(time.get(IsoFields.WEEK_BASED_YEAR), token);
      case "X" -> time -> String.valueOf(time.toEpochSecond());
      case "x" -> time -> String.valueOf(time.toInstant().toEpochMilli());
      case "Mo", "Do", "DDDo", "do", "Qo", "Wo", "wo" ->
          part(token.substring(0, token.length() - 1), locale).andThen(MomentFormat::ordinal);
      default -> time -> literal(token);
    };
  }

  /** The same token for {@link DateTimeFormatter}, if it has one. */
  static @Nullable String inJava(String token) {
    return switch (token) {
      case "YYYY" -> "uuuu";
      case "YY" -> "uu";
      case "Y" -> "u";
      case "D" -> "d";
      case "DD" -> "dd";
      case "DDD" -> "D";
      case "DDDD" -> "DDD";
      case "ddd" -> "EEE";
      case "dddd" -> "EEEE";
      case "A" -> "a";
      case "Z" -> "xxx";
      case "ZZ" -> "xx";
      default -> "MQHhkmsSz".indexOf(token.charAt(0)) >= 0 && !token.endsWith("o") ? token : null;
    };
  }

  private static @Nullable String shorthand(String token) {
    return switch (token) {
      case "LT" -> "h:mm A";
      case "LTS" -> "h:mm:ss A";
      case "L" -> "MM/DD/YYYY";
      case "l" -> "M/D/YYYY";
      case "LL" -> "MMMM D, YYYY";
      case "ll" -> "MMM D, YYYY";
      case "LLL" -> "LL LT";
      case "lll" -> "ll LT";
      case "LLLL" -> "dddd, LLL";
      case "llll" -> "ddd, lll";
      default -> null;
    };
  }

  static String literal(String token) {
    if (token.length() > 1 && token.startsWith("[")) {
      return token.substring(1, token.length() - 1);
    }
    return token.startsWith("\\") ? token.substring(1) : token;
  }

  private static String padded(int number, String token) {
    String digits = "000" + number;
    return token.length() == 1
        ? String.valueOf(number)
        : digits.substring(digits.length() - token.length());
  }

  private static String ordinal(String digits) {
    int number = Integer.parseInt(digits);
    int last = number % 100 / 10 == 1 ? 0 : number % 10;
    return digits + (last > 3 ? "th" : List.of("th", "st", "nd", "rd").get(last));
  }
}
