package dev.sluice.expressions;

import dev.sluice.api.value.Values;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.Temporal;
import java.util.regex.Pattern;

/** A moment is a {@code ZonedDateTime}, or a {@code LocalDateTime} while it has no zone. */
final class Moments {
  private static final Pattern OFFSET = Pattern.compile("(Z|[-+]\\d\\d(:\\d\\d)?)$");

  private Moments() {}

  /** The moment of a date, a time, ISO 8601 text, or epoch milliseconds as seen in a zone. */
  static Temporal of(Object value, ZoneId zone) {
    Object typed = typed(value);
    if (typed instanceof LocalDateTime stamp) {
      return stamp;
    }
    if (typed instanceof LocalDate date) {
      return date.atStartOfDay();
    }
    if (typed instanceof LocalTime time) {
      return time.atDate(LocalDate.EPOCH);
    }
    if (typed instanceof OffsetDateTime stamp) {
      return stamp.toZonedDateTime();
    }
    return Instant.ofEpochMilli(Coercions.whole(typed)).atZone(zone);
  }

  /** Text as the date or the number that it spells. */
  static Object typed(Object value) {
    if (value instanceof Temporal || value instanceof Number) {
      return value;
    }
    String text = Blanks.trim(Values.text(value));
    try {
      boolean isDate = text.indexOf('-') > 0 || text.indexOf(':') > 0;
      return isDate ? iso(text.replace(' ', 'T')) : (Object) Long.parseLong(text);
    } catch (DateTimeException | NumberFormatException e) {
      throw new BadValue(
          value,
          "is neither an ISO 8601 date nor milliseconds. Read it with FORMATDATE and a pattern.");
    }
  }

  private static Temporal iso(String text) {
    if (text.indexOf(':') < 0) {
      return LocalDate.parse(text);
    }
    if (text.indexOf('T') < 0) {
      return LocalTime.parse(text);
    }
    return OFFSET.matcher(text).find() ? OffsetDateTime.parse(text) : LocalDateTime.parse(text);
  }

  /** Gives a moment the zone, unless it has one. */
  static ZonedDateTime zoned(Temporal moment, ZoneId zone) {
    return moment instanceof LocalDateTime local ? local.atZone(zone) : ZonedDateTime.from(moment);
  }

  /** Two values without a zone are compared as the clock shows them. */
  static int compare(Object first, Object second, ZoneId zone) {
    Temporal left = of(first, zone);
    Temporal right = of(second, zone);
    if (left instanceof LocalDateTime earlier && right instanceof LocalDateTime later) {
      return earlier.compareTo(later);
    }
    return zoned(left, zone).toInstant().compareTo(zoned(right, zone).toInstant());
  }
}
