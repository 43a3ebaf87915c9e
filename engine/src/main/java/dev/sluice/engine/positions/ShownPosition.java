package dev.sluice.engine.positions;

import dev.sluice.api.value.IsoTimes;
import dev.sluice.api.value.Values;
import dev.sluice.engine.document.InvalidFlowException;
import dev.sluice.engine.document.Place;
import dev.sluice.engine.state.Mark;
import java.math.BigDecimal;
import java.time.Clock;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.temporal.Temporal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A stored position as people read and write it. One with several fields shows its {@code value}.
 */
public record ShownPosition(Mark mark) {

  private static final int ID_LENGTH = 8;
  private static final String VALUE = "value";
  private static final Pattern NUMBER = Pattern.compile("-?\\d+(\\.\\d+)?");

  public String id() {
    return mark.owner().claim(mark.name()).substring(0, ID_LENGTH);
  }

  /** Empty for a step without an id, which is known by a hash. */
  public String step() {
    return mark.owner().hasId() ? mark.owner().step() : "";
  }

  public List<String> names() {
    String flow = mark.owner().flow();
    return List.of(id(), flow, flow + "/" + mark.owner().step());
  }

  public String title() {
    return "The %s %s of flow \"%s\"".formatted(mark.owner().kind(), id(), mark.owner().flow());
  }

  private @Nullable Object value() {
    return mark.value() instanceof Map<?, ?> fields ? fields.get(VALUE) : mark.value();
  }

  public String valueText() {
    return value() == null ? "none" : Values.text(value());
  }

  public Map<String, Object> details() {
    Map<String, Object> details = new LinkedHashMap<>();
    details.put("id", id());
    details.put("flow", mark.owner().flow());
    details.put("step", mark.owner().hasId() ? step() : null);
    details.put("kind", mark.owner().kind());
    details.put("reads", mark.owner().reads());
    details.put(VALUE, value());
    if (mark.value() instanceof Map<?, ?> fields && fields.get("remembered") instanceof Long rows) {
      details.put("remembered", rows);
    }
    return details;
  }

  /** Reads a new value, which must be of the present one's sort. */
  public Object parse(String text, Clock clock) {
    Object present = value();
    if (present instanceof String) {
      throw refusal("It cannot be set, only reset.");
    }
    if (NUMBER.matcher(text).matches() && !(present instanceof Temporal)) {
      BigDecimal number = new BigDecimal(text);
      boolean isLong = number.scale() == 0 && number.toBigInteger().bitLength() < Long.SIZE;
      return isLong ? (Object) number.longValue() : number;
    }
    Temporal time = IsoTimes.dateOrTimestamp(text);
    if (time == null || present instanceof Number) {
      String sort = present instanceof Number ? "a number" : "a time such as 2027-01-31T06:00:00Z";
      throw refusal("It takes " + sort + ", not " + Values.describe(text) + ".");
    }
    OffsetDateTime zoned = inZone(time, clock.getZone());
    if (zoned.toInstant().isAfter(clock.instant())) {
      throw refusal("It cannot be set to the future, as everything until then would be lost.");
    }
    return present instanceof OffsetDateTime ? zoned : time;
  }

  private static OffsetDateTime inZone(Temporal time, ZoneId zone) {
    if (time instanceof OffsetDateTime zoned) {
      return zoned;
    }
    LocalDateTime local =
        time instanceof LocalDate date ? date.atStartOfDay() : (LocalDateTime) time;
    return local.atZone(zone).toOffsetDateTime();
  }

  private InvalidFlowException refusal(String reason) {
    return new InvalidFlowException(
        Place.of(id()), "This " + mark.owner().kind() + " is at " + valueText() + ". " + reason);
  }
}
