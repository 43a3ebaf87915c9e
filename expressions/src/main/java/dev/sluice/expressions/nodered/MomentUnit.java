package dev.sluice.expressions.nodered;

import dev.sluice.api.FlowException;
import dev.sluice.api.value.Values;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalAdjusters;
import java.time.temporal.TemporalField;
import java.time.temporal.TemporalUnit;
import java.time.temporal.WeekFields;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The units of time that Moment.js knows, each with the field that counts it. */
enum MomentUnit {
  YEAR("y", ChronoUnit.YEARS, ChronoField.YEAR),
  QUARTER("Q", IsoFields.QUARTER_YEARS, IsoFields.QUARTER_OF_YEAR),
  MONTH("M", ChronoUnit.MONTHS, ChronoField.MONTH_OF_YEAR),
  WEEK("w", ChronoUnit.WEEKS, WeekFields.SUNDAY_START.weekOfWeekBasedYear()),
  ISOWEEK("W", ChronoUnit.WEEKS, IsoFields.WEEK_OF_WEEK_BASED_YEAR),
  DAY("d", ChronoUnit.DAYS, WeekFields.SUNDAY_START.dayOfWeek()),
  WEEKDAY("e", ChronoUnit.DAYS, WeekFields.SUNDAY_START.dayOfWeek()),
  ISOWEEKDAY("E", ChronoUnit.DAYS, ChronoField.DAY_OF_WEEK),
  DATE("D", ChronoUnit.DAYS, ChronoField.DAY_OF_MONTH),
  DAYOFYEAR("DDD", ChronoUnit.DAYS, ChronoField.DAY_OF_YEAR),
  HOUR("h", ChronoUnit.HOURS, ChronoField.HOUR_OF_DAY),
  MINUTE("m", ChronoUnit.MINUTES, ChronoField.MINUTE_OF_HOUR),
  SECOND("s", ChronoUnit.SECONDS, ChronoField.SECOND_OF_MINUTE),
  MILLISECOND("ms", ChronoUnit.MILLIS, ChronoField.MILLI_OF_SECOND);

  private final String shorthand;

  @SuppressWarnings("ImmutableEnumChecker") // The JDK's units and fields are immutable.
  private final TemporalUnit unit;

  @SuppressWarnings("ImmutableEnumChecker")
  private final TemporalField field;

  MomentUnit(String shorthand, TemporalUnit unit, TemporalField field) {
    this.shorthand = shorthand;
    this.unit = unit;
    this.field = field;
  }

  static Optional<MomentUnit> named(String name) {
    return Stream.of(values())
        .filter(
            each ->
                each.shorthand.equals(name)
                    || name.equalsIgnoreCase(each.name())
                    || name.equalsIgnoreCase(each + "s"))
        .findFirst();
  }

  /** Milliseconds, unless one is given. */
  static MomentUnit of(@Nullable Object name) {
    if (JavaScript.isNullish(name)) {
      return MILLISECOND;
    }
    return named(JavaScript.toText(name))
        .orElseThrow(
            () ->
                new FlowException(
                    "$moment: "
                        + Values.describe(name)
                        + " is no unit. Use one such as days or hours."));
  }

  long get(ZonedDateTime time) {
    boolean countsFromZero = this == MONTH || this == DAY || this == WEEKDAY;
    return time.getLong(field) - (countsFromZero ? 1 : 0);
  }

  /** A value past the field's range carries over. */
  ZonedDateTime set(ZonedDateTime time, long value) {
    if (unit.isTimeBased()) {
      return time.with(time.toLocalDateTime().plus(value - get(time), unit));
    }
    return time.plus(value - get(time), unit);
  }

  /** Days and months are whole: a fraction of them is rounded. */
  ZonedDateTime add(ZonedDateTime time, double amount) {
    if (unit.isTimeBased()) {
      return time.plus((long) (amount * unit.getDuration().toMillis()), ChronoUnit.MILLIS);
    }
    ChronoUnit step = countsMonths() ? ChronoUnit.MONTHS : ChronoUnit.DAYS;
    double steps = amount * unit.getDuration().dividedBy(step.getDuration());
    return time.plus((long) Math.copySign((double) Math.round(Math.abs(steps)), steps), step);
  }

  private boolean countsMonths() {
    return this == YEAR || this == QUARTER || this == MONTH;
  }

  ZonedDateTime startOf(ZonedDateTime time) {
    LocalDate day = time.toLocalDate();
    LocalDate first =
        switch (this) {
          case YEAR -> day.withDayOfYear(1);
          case QUARTER -> day.with(IsoFields.DAY_OF_QUARTER, 1);
          case MONTH -> day.withDayOfMonth(1);
          case WEEK -> day.with(TemporalAdjusters.previousOrSame(DayOfWeek.SUNDAY));
          case ISOWEEK -> day.with(DayOfWeek.MONDAY);
          default -> day;
        };
    return unit.isTimeBased() ? time.truncatedTo(unit) : first.atStartOfDay(time.getZone());
  }

  ZonedDateTime endOf(ZonedDateTime time) {
    return startOf(time).plus(1, unit).minus(1, ChronoUnit.MILLIS);
  }

  /** How many of these lie between two times, with the fraction. */
  double between(ZonedDateTime from, ZonedDateTime to) {
    ZonedDateTime start = from.withZoneSameInstant(to.getZone());
    long whole = unit.between(start, to);
    ZonedDateTime reached = start.plus(whole, unit);
    ZonedDateTime beyond = start.plus(whole + (to.isBefore(start) ? -1 : 1), unit);
    double rest = (double) Duration.between(reached, to).toMillis();
    return whole + rest / Duration.between(reached, beyond).abs().toMillis();
  }
}
