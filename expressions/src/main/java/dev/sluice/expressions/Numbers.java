package dev.sluice.expressions;

import dev.sluice.api.value.Values;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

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
    if (value instanceof BigDecimal decimal) {
      return Optional.of(decimal).filter(Numbers::hasModestExponent);
    }
    return value instanceof Number number && !isNotFinite(number)
        ? Optional.of(Values.decimal(number))
        : Optional.empty();
  }

  private static Optional<BigDecimal> parse(String text) {
    if (text.isEmpty() || text.length() > MAX_DIGITS || !mayBeNumber(text)) {
      return Optional.empty();
    }
    try {
      return Optional.of(new BigDecimal(text)).filter(Numbers::hasModestExponent);
    } catch (NumberFormatException e) {
      return Optional.empty();
    }
  }

  /** Rules out words, dates and times, for which an exception would be slow. */
  private static boolean mayBeNumber(String text) {
    for (int i = 0; i < text.length(); i++) {
      char character = text.charAt(i);
      boolean afterExponent = i > 0 && (text.charAt(i - 1) == 'e' || text.charAt(i - 1) == 'E');
      boolean fits =
          switch (character) {
            case '+', '-' -> i == 0 || afterExponent;
            case 'e', 'E' -> i > 0;
            default -> character == '.' || (character >= '0' && character <= '9');
          };
      if (!fits) {
        return false;
      }
    }
    return true;
  }

  private static boolean hasModestExponent(BigDecimal number) {
    return Math.abs((long) number.scale()) <= MAX_DIGITS;
  }

  static boolean isNotFinite(@Nullable Object value) {
    return value instanceof Double real && !Double.isFinite(real);
  }

  static BigDecimal withinLimit(BigDecimal number) {
    checkDigits(Math.max(number.precision(), Math.abs((long) number.scale())));
    return number;
  }

  static void checkDigits(long digits) {
    if (digits > MAX_DIGITS) {
      throw new BadValue("the result would have more than " + MAX_DIGITS + " digits.");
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
