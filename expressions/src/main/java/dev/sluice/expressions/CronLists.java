package dev.sluice.expressions;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Rewrites what the cron library accepts but misreads. It takes a range such as 22-2 for its start
 * alone, and overlooks L, W and # in a list.
 */
final class CronLists {
  private static final Pattern RANGE = Pattern.compile("(\\w+)-(\\w+)(?:/([1-9]\\d?))?");
  private static final Pattern DEPENDS_ON_MONTH = Pattern.compile("#|[LW]\\b");

  private static final List<String> MONTHS =
      List.of("JAN", "FEB", "MAR", "APR", "MAY", "JUN", "JUL", "AUG", "SEP", "OCT", "NOV", "DEC");
  private static final List<String> WEEKDAYS =
      List.of("SUN", "MON", "TUE", "WED", "THU", "FRI", "SAT");

  private static final int DAY = 3;
  private static final int WEEKDAY = 5;

  private CronLists() {}

  /**
   * Expressions whose times together are those of the given one.
   *
   * @param expression in upper case, with the second first
   * @param sunday the number of the week's first day
   */
  static List<String> simplify(String expression, int sunday) {
    List<Cycle> cycles =
        List.of(
            new Cycle(0, 59, 60, List.of()),
            new Cycle(0, 59, 60, List.of()),
            new Cycle(0, 23, 24, List.of()),
            new Cycle(1, 31, 31, List.of()),
            new Cycle(1, 12, 12, MONTHS),
            new Cycle(sunday, 7, 7, WEEKDAYS));
    String[] fields = expression.split(" ", -1);
    if (fields.length < cycles.size()) {
      return List.of(expression);
    }
    for (int i = 0; i < cycles.size(); i++) {
      fields[i] = entries(fields[i]).map(cycles.get(i)::spellOut).collect(Collectors.joining(","));
    }
    List<String> days = alternatives(fields[DAY]);
    List<String> weekdays = alternatives(fields[WEEKDAY]);
    List<String> expressions = new ArrayList<>();
    for (String day : days) {
      for (String weekday : weekdays) {
        fields[DAY] = day;
        fields[WEEKDAY] = weekday;
        expressions.add(String.join(" ", fields));
      }
    }
    return expressions;
  }

  private static Stream<String> entries(String field) {
    return Stream.of(field.split(",", -1));
  }

  private static List<String> alternatives(String field) {
    return DEPENDS_ON_MONTH.matcher(field).find() ? entries(field).toList() : List.of(field);
  }

  /**
   * The values of one field.
   *
   * @param length after how many they come round, so that Sunday may be both 0 and 7
   */
  private record Cycle(int first, int last, int length, List<String> names) {
    /** A range as a list. Anything else is left for the library to read or refuse. */
    String spellOut(String entry) {
      Matcher range = RANGE.matcher(entry);
      if (!range.matches()) {
        return entry;
      }
      int from = number(range.group(1));
      int to = number(range.group(2));
      if (Math.min(from, to) < first || Math.max(from, to) > last) {
        return entry;
      }
      int end = to < from ? to + length : to;
      int step = range.group(3) == null ? 1 : Integer.parseInt(range.group(3));
      return IntStream.iterate(from, value -> value <= end, value -> value + step)
          .mapToObj(value -> String.valueOf(first + (value - first) % length))
          .distinct()
          .collect(Collectors.joining(","));
    }

    /** Less than the first value if it is neither a number nor a name. */
    private int number(String word) {
      return word.matches("\\d{1,2}") ? Integer.parseInt(word) : first + names.indexOf(word);
    }
  }
}
