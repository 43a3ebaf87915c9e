package dev.sluice.expressions;

import dev.sluice.api.value.Values;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Optional;

/** Reads and returns exact numbers. */
final class Numbers {
  /** Keeps a slip or a hostile cell, such as 1e999999999, from taking all time and memory. */
  static final int MAX_DIGITS = 10_000;

  private static final int DIGITS_OF_LONG = 19;

  private Numbers() {}

  /** A finite number, or text that spells one with a point and no grouping. */
  static Optional<BigDecimal> parse(Object value) {
    if (value instanceof String text) {
      return parse(text.strip());
    }
    boolean finite = !(value instanceof Double real) || Double.isFinite(real);
    return value instanceof Number number && finite
        ? Optional.of(Values.decimal(number))
        : Optional.empty();
  }

  private static Optional<BigDecimal> parse(String text) {
    if (text.isEmpty() || text.length() > MAX_DIGITS || Character.isLetter(text.charAt(0))) {
      return Optional.empty();
    }
    try {
      BigDecimal number = new BigDecimal(text);
      return Math.abs((long) number.scale()) > MAX_DIGITS ? Optional.empty() : Optional.of(number);
    } catch (NumberFormatException e) {
      return Optional.empty();
    }
  }

  /** A {@code Long} for a number without decimal places that fits one. */
  static Object simplest(BigDecimal number) {
    if (number.scale() > 0) {
      return number;
    }
    long digits = (long) number.precision() - number.scale();
    boolean fits =
        digits < DIGITS_OF_LONG
            || (digits == DIGITS_OF_LONG && number.toBigInteger().bitLength() < Long.SIZE);
    return fits ? (Object) number.longValue() : number.setScale(0, RoundingMode.UNNECESSARY);
  }
}
