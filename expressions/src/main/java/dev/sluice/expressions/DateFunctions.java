package dev.sluice.expressions;

import dev.sluice.api.Scope;
import dev.sluice.api.value.Values;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.time.temporal.Temporal;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Functions on dates and times. */
final class DateFunctions {
  enum Unit {
    MILLISECOND(ChronoUnit.MILLIS),
    SECOND(ChronoUnit.SECONDS),
    MINUTE(ChronoUnit.MINUTES),
    HOUR(ChronoUnit.HOURS),
    DAY(ChronoUnit.DAYS),
    WEEK(ChronoUnit.WEEKS),
    MONTH(ChronoUnit.MONTHS),
    YEAR(ChronoUnit.YEARS);

    private final ChronoUnit length;

    Unit(ChronoUnit length) {
      this.length = length;
    }
  }

  private DateFunctions() {}

  @Builtin(signature = "NOW()", help = "The time, in milliseconds since 1970.")
  static long now(Scope scope) {
    return scope.clock().millis();
  }

  @Builtin(
      signature = "FORMATDATE(date, from, to, localeFrom?, zoneFrom?, localeTo?, zoneTo?)",
      help = "Reads a date by one pattern and writes it by another.",
      examples = {
        "FORMATDATE(86400000, 'timestamp', 'dd/MM/yyyy 01:00:00') -> \"02/01/1970 01:00:00\"",
        "FORMATDATE('02/01/1970', 'dd/MM/yyyy', 'timestamp') -> 86400000",
        "FORMATDATE('2027-03-01 01:30', null, 'd MMMM HH:mm', null, 'UTC', 'pt-BR', 'GMT-3') -> \"28 fevereiro 22:30\""
      })
  static Object formatDate(
      Scope scope,
      Object date,
      @Nullable DatePattern from,
      @Nullable DatePattern to,
      @Nullable Locale localeFrom,
      @Nullable ZoneId zoneFrom,
      @Nullable Locale localeTo,
      @Nullable ZoneId zoneTo) {
    ZoneId source = orProjects(zoneFrom, scope);
    ZoneId target = orProjects(zoneTo, scope);
    Temporal moment = read(date, from, localeFrom, source);
    if (moment instanceof LocalDateTime && to != null && !to.needsZone() && source.equals(target)) {
      // A detour through the zone would move a time in the hour that its clocks skip.
      return to.format(moment, localeTo);
    }
    ZonedDateTime shown = Moments.zoned(moment, source).withZoneSameInstant(target);
    return to == null ? iso(shown) : to.format(shown, localeTo);
  }

  @Builtin(
      signature = "TOISODATE(date, from, locale?, zone?)",
      help =
          "Reads a date by a pattern and writes it in ISO 8601, in its own zone or else in `zone`.",
      examples = {
        "TOISODATE('31/01/2027 09:30', 'dd/MM/yyyy HH:mm', null, 'GMT-3') -> \"2027-01-31T09:30:00-03:00\"",
        "TOISODATE('1500', 'timestamp') -> \"1970-01-01T00:00:01.5Z\""
      })
  static String toIsoDate(
      Scope scope,
      Object date,
      @Nullable DatePattern from,
      @Nullable Locale locale,
      @Nullable ZoneId zone) {
    ZoneId source = orProjects(zone, scope);
    return iso(Moments.zoned(read(date, from, locale, source), source));
  }

  @Builtin(
      signature = "SUMDATE(date, unit, amount, zone?)",
      help =
          "Adds an amount, which may be negative. Milliseconds give milliseconds, and a date gives a date.",
      examples = {
        "SUMDATE(0, 'DAY', 1) -> 86400000",
        "SUMDATE('2027-03-31', 'month', -1) -> \"2027-02-28\""
      })
  static Object sumDate(Scope scope, Object date, Unit unit, long amount, @Nullable ZoneId zone) {
    Object typed = Moments.typed(date);
    ZoneId calendar = orProjects(zone, scope);
    try {
      if (typed instanceof Temporal temporal && !(typed instanceof OffsetDateTime)) {
        Temporal start = temporal.isSupported(unit.length) ? temporal : Moments.of(typed, calendar);
        return start.plus(amount, unit.length);
      }
      ZonedDateTime sum = inZone(Moments.of(typed, calendar), calendar).plus(amount, unit.length);
      return typed instanceof OffsetDateTime
          ? sum.toOffsetDateTime()
          : (Object) sum.toInstant().toEpochMilli();
    } catch (DateTimeException | ArithmeticException e) {
      throw new BadValue(amount, "leads beyond the last or first date that there is.");
    }
  }

  @Builtin(
      signature = "DIFFDATE(first, second, unit)",
      help = "The whole units from the first date to the second, negative if that is earlier.",
      examples = {
        "DIFFDATE(0, '90000', 'MINUTE') -> 1",
        "DIFFDATE('2027-03-01', '2027-02-01', 'day') -> -28"
      })
  static long diffDate(Scope scope, Object first, Object second, Unit unit) {
    ZoneId zone = scope.clock().getZone();
    return unit.length.between(
        inZone(Moments.of(first, zone), zone), inZone(Moments.of(second, zone), zone));
  }

  private static Temporal read(
      Object date, @Nullable DatePattern pattern, @Nullable Locale locale, ZoneId zone) {
    return pattern == null ? Moments.of(date, zone) : pattern.parse(date, locale, zone);
  }

  private static ZonedDateTime inZone(Temporal moment, ZoneId zone) {
    return Moments.zoned(moment, zone).withZoneSameInstant(zone);
  }

  private static String iso(ZonedDateTime moment) {
    return Values.text(moment.toOffsetDateTime());
  }

  private static ZoneId orProjects(@Nullable ZoneId zone, Scope scope) {
    return zone == null ? scope.clock().getZone() : zone;
  }
}
