package dev.sluice.api.value;

import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.temporal.Temporal;

/**
 * Spells dates and times in ISO 8601: seconds always, and their fraction without trailing zeros.
 */
public final class Times {
  private Times() {}

  /**
   * The text, with {@code between} after the date of a timestamp. A zone is written only if the
   * value has one.
   */
  public static String text(Temporal value, char between) {
    if (value instanceof LocalTime time) {
      return appendTime(new StringBuilder(), time).toString();
    }
    if (value instanceof LocalDateTime stamp) {
      StringBuilder text = new StringBuilder(32).append(stamp.toLocalDate()).append(between);
      return appendTime(text, stamp.toLocalTime()).toString();
    }
    if (value instanceof OffsetDateTime stamp) {
      return text(stamp.toLocalDateTime(), between) + stamp.getOffset();
    }
    return value.toString();
  }

  // DateTimeFormatter gives the same text, at several times the cost of a whole CSV row.
  private static StringBuilder appendTime(StringBuilder text, LocalTime time) {
    appendTwoDigits(text, time.getHour()).append(':');
    appendTwoDigits(text, time.getMinute()).append(':');
    appendTwoDigits(text, time.getSecond());
    int rest = time.getNano();
    if (rest != 0) {
      text.append('.');
    }
    for (int unit = 100_000_000; rest != 0; unit /= 10) {
      text.append(rest / unit);
      rest %= unit;
    }
    return text;
  }

  private static StringBuilder appendTwoDigits(StringBuilder text, int number) {
    return text.append((char) ('0' + number / 10)).append((char) ('0' + number % 10));
  }
}
