package dev.sluice.api.value;

import dev.sluice.api.rows.ColumnType;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.temporal.ChronoField;

/** The half of {@link Converter} for dates and times. */
final class ExactTimes {
  private static final int[] NANOS_OF_LAST_DIGIT = {
    1_000_000_000, 100_000_000, 10_000_000, 1_000_000, 100_000, 10_000, 1_000, 100, 10
  };

  private ExactTimes() {}

  static LocalDate toDate(Object value) {
    Object parsed = value instanceof String text ? IsoTimes.dateOrTimestamp(text) : value;
    if (parsed instanceof LocalDate date) {
      return date;
    }
    if (parsed instanceof LocalDateTime stamp) {
      if (!stamp.toLocalTime().equals(LocalTime.MIDNIGHT)) {
        throw new Misfit(value, "has a time of day, which a date would lose");
      }
      return stamp.toLocalDate();
    }
    if (parsed instanceof OffsetDateTime) {
      throw new Misfit(value, "has a time and a zone, which a date would lose");
    }
    throw new Misfit(value, "is not a date such as 2027-03-15");
  }

  static LocalTime toTime(Object value, int scale) {
    Object parsed = value instanceof String text ? IsoTimes.time(text) : value;
    if (parsed instanceof LocalTime time) {
      checkFraction(value, time, scale);
      return time;
    }
    throw new Misfit(value, "is not a time such as 14:30:00");
  }

  static LocalDateTime toTimestamp(Object value, int scale) {
    Object parsed = value instanceof String text ? IsoTimes.dateOrTimestamp(text) : value;
    if (parsed instanceof LocalDateTime stamp) {
      checkFraction(value, stamp.toLocalTime(), scale);
      return stamp;
    }
    if (parsed instanceof LocalDate date) {
      return date.atStartOfDay();
    }
    if (parsed instanceof OffsetDateTime) {
      throw new Misfit(value, "has a zone, which a timestamp without one would lose");
    }
    throw new Misfit(value, "is not a timestamp such as 2027-03-15 14:30:00");
  }

  static OffsetDateTime toZoned(Object value, int scale) {
    Object parsed = value instanceof String text ? IsoTimes.dateOrTimestamp(text) : value;
    if (parsed instanceof OffsetDateTime stamp) {
      checkFraction(value, stamp.toLocalTime(), scale);
      return stamp;
    }
    if (parsed instanceof LocalDateTime || parsed instanceof LocalDate) {
      throw new Misfit(value, "has no zone, such as Z or +01:00, and the column needs one");
    }
    throw new Misfit(value, "is not a timestamp such as 2027-03-15 14:30:00+01:00");
  }

  private static void checkFraction(Object value, LocalTime time, int scale) {
    int nanos = time.get(ChronoField.NANO_OF_SECOND);
    boolean limited = scale != ColumnType.OPEN && scale < NANOS_OF_LAST_DIGIT.length;
    if (nanos != 0 && limited && nanos % NANOS_OF_LAST_DIGIT[scale] != 0) {
      String kept = scale == 0 ? "whole seconds" : scale + " digits after the seconds";
      throw new Misfit(value, "would be rounded to " + kept);
    }
  }
}
