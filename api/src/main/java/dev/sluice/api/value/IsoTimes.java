package dev.sluice.api.value;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.temporal.Temporal;
import org.jspecify.annotations.Nullable;

/**
 * Reads dates and times in ISO 8601, with a T or a blank between them, and gives null for anything
 * else. {@code DateTimeFormatter} would take longer than all the rest of a bulk load.
 */
public final class IsoTimes {
  private static final int YEAR_LENGTH = "2027".length();
  private static final int MONTH_AND_DAY_LENGTH = "-03-15".length();
  private static final int MINUTES_LENGTH = "14:30".length();
  private static final int SECONDS_LENGTH = "14:30:00".length();

  private IsoTimes() {}

  /** A {@code LocalDate}, {@code LocalDateTime} or {@code OffsetDateTime}, as the text has it. */
  public static @Nullable Temporal dateOrTimestamp(String padded) {
    String text = strip(padded);
    try {
      boolean signed = text.startsWith("+") || text.startsWith("-");
      int dateEnd = (signed ? text.indexOf('-', 1) : YEAR_LENGTH) + MONTH_AND_DAY_LENGTH;
      if (text.length() < dateEnd) {
        return null;
      }
      LocalDate date = signed ? LocalDate.parse(text.substring(0, dateEnd)) : date(text);
      if (date == null || text.length() == dateEnd) {
        return date;
      }
      char between = text.charAt(dateEnd);
      return between == ' ' || between == 'T' ? timestamp(date, text, dateEnd + 1) : null;
    } catch (DateTimeException e) {
      return null;
    }
  }

  static @Nullable LocalTime time(String padded) {
    String text = strip(padded);
    try {
      return time(text, 0, text.length());
    } catch (DateTimeException e) {
      return null;
    }
  }

  private static @Nullable LocalTime time(String text, int start, int end) {
    int length = end - start;
    if (length < MINUTES_LENGTH || text.charAt(start + 2) != ':') {
      return null;
    }
    int hour = twoDigits(text, start);
    int minute = twoDigits(text, start + 3);
    if (length == MINUTES_LENGTH) {
      return LocalTime.of(hour, minute);
    }
    if (length < SECONDS_LENGTH || text.charAt(start + MINUTES_LENGTH) != ':') {
      return null;
    }
    int nanos = length == SECONDS_LENGTH ? 0 : fraction(text, start + SECONDS_LENGTH, end);
    return LocalTime.of(hour, minute, twoDigits(text, start + 6), nanos);
  }

  private static @Nullable LocalDate date(String text) {
    int century = twoDigits(text, 0);
    int year = twoDigits(text, 2);
    if (century < 0 || year < 0 || text.charAt(4) != '-' || text.charAt(7) != '-') {
      return null;
    }
    return LocalDate.of(century * 100 + year, twoDigits(text, 5), twoDigits(text, 8));
  }

  private static @Nullable Temporal timestamp(LocalDate date, String text, int start) {
    int end = start;
    // The characters of a time are digits, the colon and the point, which lie together in ASCII.
    while (end < text.length() && text.charAt(end) >= '.' && text.charAt(end) <= ':') {
      end++;
    }
    LocalTime time = time(text, start, end);
    if (time == null) {
      return null;
    }
    if (end == text.length()) {
      return LocalDateTime.of(date, time);
    }
    String zone = text.substring(end).strip();
    return OffsetDateTime.of(date, time, zone.equals("UTC") ? ZoneOffset.UTC : ZoneOffset.of(zone));
  }

  /** The nanoseconds after a point, or -1, which no time accepts. */
  private static int fraction(String text, int point, int end) {
    if (text.charAt(point) != '.' || point + 1 == end) {
      return -1;
    }
    int nanos = 0;
    int unit = 100_000_000;
    for (int i = point + 1; i < end; i++) {
      int digit = text.charAt(i) - '0';
      if (digit < 0 || digit > 9 || (unit == 0 && digit != 0)) {
        return -1;
      }
      nanos += digit * unit;
      unit /= 10;
    }
    return nanos;
  }

  /** The number, or -1, which no field of a date or time accepts. */
  private static int twoDigits(String text, int start) {
    int tens = text.charAt(start) - '0';
    int ones = text.charAt(start + 1) - '0';
    return tens < 0 || tens > 9 || ones < 0 || ones > 9 ? -1 : tens * 10 + ones;
  }

  private static String strip(String text) {
    boolean bare = !text.isEmpty() && text.charAt(0) > ' ' && text.charAt(text.length() - 1) > ' ';
    return bare ? text : text.strip();
  }
}
