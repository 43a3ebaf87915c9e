package dev.sluice.expressions.nodered;

import dev.sluice.api.value.Undefined;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a time as {@code $moment} is given it. */
final class MomentParser {
  private static final Pattern ISO_BLANK = Pattern.compile("(?<=^\\d{4}-\\d\\d-\\d\\d) ");
  private static final List<DateTimeFormatter> USUAL_FORMS =
      List.of(iso("uuuu-MM[-dd]", ":"), iso("uuuuMMdd", ""), DateTimeFormatter.RFC_1123_DATE_TIME);

  private MomentParser() {}

  private static DateTimeFormatter iso(String date, String colon) {
    return new DateTimeFormatterBuilder()
        .appendPattern(date + "['T'HH[" + colon + "mm][" + colon + "ss]]")
        .appendFraction(ChronoField.NANO_OF_SECOND, 0, 9, true)
        .appendPattern("[XXX][X]")
        .toFormatter(Locale.ROOT);
  }

  /** The time in the zone of {@code now}, or null if the value is none. */
  static @Nullable ZonedDateTime parse(
      @Nullable Object value, @Nullable String format, ZonedDateTime now) {
    if (value == Undefined.VALUE) {
      return now;
    }
    if (value instanceof OffsetDateTime date) {
      return date.atZoneSameInstant(now.getZone());
    }
    if ("X".equals(format) || "x".equals(format) || (format == null && value instanceof Number)) {
      double millis = JsNumbers.toDouble(value) * ("X".equals(format) ? 1000 : 1);
      return Double.isFinite(millis)
          ? Instant.ofEpochMilli((long) millis).atZone(now.getZone())
          : null;
    }
    String text = JavaScript.trim(JavaScript.toText(value));
    if (format != null) {
      return read(text, formatter(format), now);
    }
    return USUAL_FORMS.stream()
        .map(form -> read(ISO_BLANK.matcher(text).replaceFirst("T"), form, now))
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }

  private static DateTimeFormatter formatter(String format) {
    DateTimeFormatterBuilder builder =
        new DateTimeFormatterBuilder().parseCaseInsensitive().parseLenient();
    for (String token : MomentFormat.tokens(format)) {
      String inJava = MomentFormat.inJava(token.equals("a") ? "A" : token);
      if (token.startsWith("Z")) {
        builder.appendOffset("+HH", "Z");
      } else if (token.equals("Do")) {
        builder.appendPattern("d['st']['nd']['rd']['th']");
      } else if (inJava != null) {
        builder.appendPattern(inJava);
      } else {
        builder.appendLiteral(MomentFormat.literal(token));
      }
    }
    return builder.toFormatter(Locale.US);
  }

  private static @Nullable ZonedDateTime read(
      String text, DateTimeFormatter form, ZonedDateTime now) {
    try {
      TemporalAccessor fields = form.withResolverStyle(ResolverStyle.STRICT).parse(text);
      LocalTime time =
          Objects.requireNonNullElse(fields.query(TemporalQueries.localTime()), LocalTime.MIDNIGHT);
      ZoneId zone = Objects.requireNonNullElse(fields.query(TemporalQueries.zone()), now.getZone());
      return ZonedDateTime.of(date(fields, now), time, zone).withZoneSameInstant(now.getZone());
    } catch (DateTimeException e) {
      return null;
    }
  }

  /** Fields above the first one given are today's, and those below it are their least. */
  private static LocalDate date(TemporalAccessor fields, ZonedDateTime now) {
    LocalDate date = now.toLocalDate();
    boolean given = false;
    for (ChronoField field :
        List.of(ChronoField.YEAR, ChronoField.MONTH_OF_YEAR, ChronoField.DAY_OF_MONTH)) {
      if (fields.isSupported(field)) {
        date = date.with(field, fields.get(field));
        given = true;
      } else if (given) {
        date = date.with(field, 1);
      }
    }
    return date;
  }
}
