package dev.sluice.expressions;

import dev.sluice.api.value.Values;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.Temporal;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A {@link DateTimeFormatter} pattern, or the word {@code timestamp} for epoch milliseconds. */
final class DatePattern {
  private static final Pattern QUOTED = Pattern.compile("'[^']*'");

  private final String source;
  private final @Nullable DateTimeFormatter formatter;
  private final boolean showsZone;

  DatePattern(String source) {
    this.source = source;
    String letters = QUOTED.matcher(source).replaceAll("");
    showsZone = letters.chars().anyMatch(letter -> "VvzOXxZ".indexOf(letter) >= 0);
    if (letters.contains("Y") && !letters.contains("w")) {
      throw new BadValue(
          source, "has Y, the year of a week, which is wrong around New Year. Write yyyy.");
    }
    formatter = source.equalsIgnoreCase("timestamp") ? null : compile(source);
  }

  private static DateTimeFormatter compile(String source) {
    try {
      // The default style would read 31 February as the 28th. The strict one needs an era.
      return new DateTimeFormatterBuilder()
          .parseCaseInsensitive()
          .appendPattern(source)
          .parseDefaulting(ChronoField.ERA, 1)
          .toFormatter(Locale.US)
          .withResolverStyle(ResolverStyle.STRICT);
    } catch (IllegalArgumentException e) {
      throw new BadValue(
          source,
          "is not a date pattern: " + e.getMessage() + ". Put other letters in single quotes.");
    }
  }

  boolean needsZone() {
    return formatter == null || showsZone;
  }

  /** Reads a {@linkplain Moments moment}. A database's date needs no pattern and ignores it. */
  Temporal parse(Object value, @Nullable Locale locale, ZoneId zone) {
    if (formatter == null || value instanceof Temporal) {
      return Moments.of(value, zone);
    }
    try {
      return resolve(localized(formatter, locale).parse(Blanks.trim(Values.text(value))));
    } catch (DateTimeException e) {
      throw new BadValue(value, "is not a date of the form \"" + source + "\".");
    }
  }

  Object format(Temporal moment, @Nullable Locale locale) {
    return formatter == null
        ? (Object) Instant.from(moment).toEpochMilli()
        : localized(formatter, locale).format(moment);
  }

  private static DateTimeFormatter localized(DateTimeFormatter formatter, @Nullable Locale locale) {
    return locale == null ? formatter : formatter.withLocale(locale);
  }

  private Temporal resolve(TemporalAccessor parsed) {
    LocalDateTime local = date(parsed).atTime(time(parsed));
    ZoneOffset offset = parsed.query(TemporalQueries.offset());
    ZoneId zone = offset != null ? offset : parsed.query(TemporalQueries.zoneId());
    return zone == null ? local : local.atZone(zone);
  }

  private static LocalDate date(TemporalAccessor parsed) {
    LocalDate date = parsed.query(TemporalQueries.localDate());
    if (date != null) {
      return date;
    }
    return LocalDate.of(
        field(parsed, ChronoField.YEAR, LocalDate.EPOCH.getYear()),
        field(parsed, ChronoField.MONTH_OF_YEAR, 1),
        field(parsed, ChronoField.DAY_OF_MONTH, 1));
  }

  private LocalTime time(TemporalAccessor parsed) {
    LocalTime time = parsed.query(TemporalQueries.localTime());
    if (time != null) {
      return time;
    }
    if (parsed.isSupported(ChronoField.HOUR_OF_AMPM)) {
      throw new BadValue(source, "has hours from 1 to 12, but no a for AM or PM. Write HH.");
    }
    if (parsed.isSupported(ChronoField.MINUTE_OF_HOUR)
        && !parsed.isSupported(ChronoField.HOUR_OF_DAY)) {
      throw new BadValue(source, "has minutes, but no hours. Write MM for the month.");
    }
    return LocalTime.of(
        field(parsed, ChronoField.HOUR_OF_DAY, 0),
        field(parsed, ChronoField.MINUTE_OF_HOUR, 0),
        field(parsed, ChronoField.SECOND_OF_MINUTE, 0));
  }

  private static int field(TemporalAccessor parsed, ChronoField field, int otherwise) {
    return parsed.isSupported(field) ? parsed.get(field) : otherwise;
  }
}
