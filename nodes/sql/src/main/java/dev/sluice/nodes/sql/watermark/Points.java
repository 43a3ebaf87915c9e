package dev.sluice.nodes.sql.watermark;

import dev.sluice.api.value.IsoTimes;
import dev.sluice.api.value.Values;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/**
 * Puts the values of a watermark on one line. A number is its own point, and a time is its seconds
 * since 1970, as if in UTC if it has no zone.
 */
final class Points {

  private static final int NANO_DIGITS = 9;
  private static final MathContext AS_A_DOUBLE = new MathContext(15, RoundingMode.FLOOR);

  private Points() {}

  /** A finite number, a date or a timestamp; null for a value that is none of these. */
  static @Nullable Object usable(@Nullable Object value) {
    if (value instanceof String text) {
      return IsoTimes.dateOrTimestamp(text);
    }
    if (value instanceof Double number) {
      return Double.isFinite(number) ? value : null;
    }
    boolean isTime =
        value instanceof LocalDateTime
            || value instanceof OffsetDateTime
            || value instanceof LocalDate;
    return isTime || value instanceof Number ? value : null;
  }

  /** The point of a {@linkplain #usable usable} value. */
  static BigDecimal of(Object value) {
    if (value instanceof Number number) {
      return Values.decimal(number);
    }
    if (value instanceof OffsetDateTime stamp) {
      return seconds(stamp.toInstant());
    }
    LocalDateTime stamp =
        value instanceof LocalDate date ? date.atStartOfDay() : (LocalDateTime) value;
    return seconds(stamp.toInstant(ZoneOffset.UTC));
  }

  private static BigDecimal seconds(Instant time) {
    return BigDecimal.valueOf(time.getEpochSecond())
        .add(BigDecimal.valueOf(time.getNano(), NANO_DIGITS));
  }

  static LocalDateTime time(BigDecimal point) {
    BigDecimal whole = point.setScale(0, RoundingMode.FLOOR);
    int nanos = point.subtract(whole).movePointRight(NANO_DIGITS).intValue();
    return LocalDateTime.ofEpochSecond(whole.longValue(), nanos, ZoneOffset.UTC);
  }

  /** A compact stand-in that never reverses the order of two points, though it may tie them. */
  static double rough(BigDecimal point) {
    return point.round(AS_A_DOUBLE).doubleValue();
  }
}
