package dev.sluice.expressions.nodered;

import static dev.sluice.expressions.nodered.NodeJsonata.at;

import dev.sluice.api.FlowException;
import dev.sluice.api.value.Values;
import dev.sluice.expressions.JsonataProgram;
import dev.sluice.expressions.JsonataProgram.Builtin;
import java.time.Clock;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What {@code $moment} gives: a time with the usual methods of Moment.js. As a result it is a Date.
 *
 * @param time null if it is invalid
 */
record Moment(@Nullable ZonedDateTime time, Locale locale, ZonedDateTime now)
    implements JsonataProgram.Instance {
  private static final String ISO = "YYYY-MM-DDTHH:mm:ss";

  /** Under a name of its own, so that it differs from the default zone of a project. */
  private static final ZoneId UTC = ZoneId.of("Etc/UTC");

  private static final int MAX_OFFSET_IN_HOURS = 16;

  static Moment of(List<Object> arguments, Clock clock) {
    ZonedDateTime now = ZonedDateTime.now(clock).truncatedTo(ChronoUnit.MILLIS);
    String format = at(arguments, 1) instanceof String text ? text : null;
    return new Moment(MomentParser.parse(at(arguments, 0), format, now), Locale.US, now);
  }

  @Override
  public @Nullable Object value() {
    return time == null ? null : time.toOffsetDateTime();
  }

  @Override
  public Builtin method(String name) {
    if (name.equals("isValid")) {
      return arguments -> time != null;
    }
    if (time == null) {
      return arguments -> whenInvalid(name);
    }
    ZonedDateTime valid = time;
    return arguments -> call(name, valid, arguments);
  }

  private @Nullable Object whenInvalid(String method) {
    return switch (method) {
      case "format", "from", "fromNow", "to", "toNow" -> "Invalid date";
      case "add", "subtract", "startOf", "endOf", "tz", "utc", "local", "locale", "clone" -> this;
      case "isBefore", "isAfter", "isSame", "isSameOrBefore", "isSameOrAfter", "isBetween" -> false;
      default -> null;
    };
  }

  private @Nullable Object call(String method, ZonedDateTime time, List<Object> arguments) {
    Object first = at(arguments, 0);
    Object second = at(arguments, 1);
    return switch (method) {
      case "format" ->
          new MomentFormat(first instanceof String text ? text : defaultFormat(time), locale)
              .format(time);
      case "toISOString", "toJSON" -> JavaScript.toIsoText(time.toOffsetDateTime());
      case "toDate" -> value();
      case "valueOf" -> time.toInstant().toEpochMilli();
      case "unix" -> time.toEpochSecond();
      case "clone" -> this;
      case "locale" -> new Moment(time, Locale.forLanguageTag(JavaScript.toText(first)), now);
      case "tz" ->
          first instanceof String name ? inZone(time, zone(name), second) : time.getZone().getId();
      case "utc" -> inZone(time, UTC, first);
      case "local" -> inZone(time, now.getZone(), first);
      case "utcOffset" ->
          arguments.isEmpty()
              ? (Object) (time.getOffset().getTotalSeconds() / 60L)
              : inZone(time, offset(first), second);
      case "isDST" -> time.getZone().getRules().isDaylightSavings(time.toInstant());
      case "isLeapYear" -> time.toLocalDate().isLeapYear();
      case "daysInMonth" -> (long) time.toLocalDate().lengthOfMonth();
      case "add" -> with(shifted(time, first, second, 1));
      case "subtract" -> with(shifted(time, first, second, -1));
      case "startOf" -> with(MomentUnit.of(first).startOf(time));
      case "endOf" -> with(MomentUnit.of(first).endOf(time));
      case "get" -> MomentUnit.of(first).get(time);
      case "set" -> with(MomentUnit.of(first).set(time, JsNumbers.toNumber(second).longValue()));
      case "diff" -> difference(time, first, MomentUnit.of(second), at(arguments, 2));
      case "from" -> distance(MomentParser.parse(first, null, now), time, second);
      case "to" -> distance(time, MomentParser.parse(first, null, now), second);
      case "fromNow" -> distance(now, time, first);
      case "toNow" -> distance(time, now, first);
      case "isBefore" -> order(time, first, second) < 0;
      case "isAfter" -> order(time, first, second) > 0;
      case "isSame" -> order(time, first, second) == 0;
      case "isSameOrBefore" -> order(time, first, second) <= 0;
      case "isSameOrAfter" -> order(time, first, second) >= 0;
      case "isBetween" -> isBetween(time, arguments);
      default -> field(method, time, first);
    };
  }

  private Object field(String name, ZonedDateTime time, @Nullable Object value) {
    MomentUnit unit =
        MomentUnit.named(name)
            .orElseThrow(
                () ->
                    new FlowException(
                        "$moment has no method "
                            + name
                            + " here. Work it out from diff or format."));
    return JavaScript.isNullish(value)
        ? (Object) unit.get(time)
        : with(unit.set(time, JsNumbers.toNumber(value).longValue()));
  }

  /** Only a time that was put in UTC ends in Z, not one in a zone that happens to agree. */
  private String defaultFormat(ZonedDateTime time) {
    boolean inUtc =
        time.getOffset().equals(ZoneOffset.UTC) && !time.getZone().equals(now.getZone());
    return ISO + (inUtc ? "[Z]" : "Z");
  }

  private Moment with(ZonedDateTime other) {
    return new Moment(other, locale, now);
  }

  private Moment inZone(ZonedDateTime time, ZoneId zone, @Nullable Object keepsClock) {

    return with(
        JavaScript.isTruthy(keepsClock)
            ? time.withZoneSameLocal(zone)
            : time.withZoneSameInstant(zone));
  }

  private static ZoneId zone(String name) {
    try {
      return ZoneId.of(name, ZoneId.SHORT_IDS);
    } catch (DateTimeException e) {
      throw new FlowException(
          "$moment: "
              + Values.describe(name)
              + " is no time zone. Write one such as Europe/Berlin.",
          e);
    }
  }

  private static ZoneId offset(@Nullable Object given) {
    if (!(given instanceof Number number)) {
      return zone(JavaScript.toText(given));
    }
    double amount = number.doubleValue();
    return ZoneOffset.ofTotalSeconds(
        (int) (amount * (Math.abs(amount) < MAX_OFFSET_IN_HOURS ? 3600 : 60)));
  }

  private static ZonedDateTime shifted(
      ZonedDateTime time, @Nullable Object amount, @Nullable Object unit, int sign) {
    if (!(amount instanceof Map<?, ?> amounts)) {
      return MomentUnit.of(unit).add(time, sign * JsNumbers.toDouble(amount));
    }
    ZonedDateTime result = time;
    for (Map.Entry<?, ?> each : amounts.entrySet()) {
      result = shifted(result, each.getValue(), each.getKey(), sign);
    }
    return result;
  }

  private @Nullable Object difference(
      ZonedDateTime time, @Nullable Object given, MomentUnit unit, @Nullable Object exact) {
    ZonedDateTime other = MomentParser.parse(given, null, now);
    if (other == null) {
      return null;
    }
    double amount = unit.between(other, time);
    return JavaScript.isTruthy(exact) ? JsNumbers.normalize(amount) : (Object) (long) amount;
  }

  private String distance(
      @Nullable ZonedDateTime from, @Nullable ZonedDateTime to, @Nullable Object bare) {
    if (!locale.getLanguage().equals("en")) {
      throw new FlowException("$moment words a span of time only in English. Use diff.");
    }
    return from == null || to == null
        ? "Invalid date"
        : MomentDistance.of(Duration.between(from, to), JavaScript.isTruthy(bare));
  }

  /** NaN if the other time is invalid. */
  private double order(ZonedDateTime time, @Nullable Object given, @Nullable Object unitName) {
    ZonedDateTime other = MomentParser.parse(given, null, now);
    if (other == null) {
      return Double.NaN;
    }
    MomentUnit unit = MomentUnit.of(unitName);
    if (unit.endOf(time).isBefore(other)) {
      return -1;
    }
    return unit.startOf(time).isAfter(other) ? 1 : 0;
  }

  private boolean isBetween(ZonedDateTime time, List<Object> arguments) {
    String ends = at(arguments, 3) instanceof String given ? given : "()";
    double toStart = order(time, at(arguments, 0), at(arguments, 2));
    double toEnd = order(time, at(arguments, 1), at(arguments, 2));
    return (ends.startsWith("[") ? toStart >= 0 : toStart > 0)
        && (ends.endsWith("]") ? toEnd <= 0 : toEnd < 0);
  }
}
