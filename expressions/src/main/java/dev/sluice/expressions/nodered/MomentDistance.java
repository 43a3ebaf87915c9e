package dev.sluice.expressions.nodered;

import java.time.Duration;
import java.util.List;

/** Words a span of time as Moment.js does, in English. */
final class MomentDistance {
  private static final double DAYS_A_YEAR = 365.2425;

  /** A unit is used while the span, rounded to it, is below its limit. */
  private record Unit(String one, String many, double seconds, long limit) {}

  private static final List<Unit> UNITS =
      List.of(
          new Unit("a minute", "minutes", 60, 45),
          new Unit("an hour", "hours", 3600, 22),
          new Unit("a day", "days", 86_400, 26),
          new Unit("a month", "months", 86_400 * DAYS_A_YEAR / 12, 11),
          new Unit("a year", "years", 86_400 * DAYS_A_YEAR, Long.MAX_VALUE));

  private MomentDistance() {}

  /** Such as "in 2 months" or "an hour ago", or without those words if it is to be bare. */
  static String of(Duration ahead, boolean bare) {
    String span = span(ahead.abs().toMillis() / 1000.0);
    if (bare) {
      return span;
    }
    return ahead.compareTo(Duration.ZERO) > 0 ? "in " + span : span + " ago";
  }

  private static String span(double seconds) {
    if (Math.round(seconds) < 45) {
      return "a few seconds";
    }
    Unit unit =
        UNITS.stream()
            .filter(each -> Math.round(seconds / each.seconds()) < each.limit())
            .findFirst()
            .orElseThrow();
    long count = Math.round(seconds / unit.seconds());
    return count <= 1 ? unit.one() : count + " " + unit.many();
  }
}
