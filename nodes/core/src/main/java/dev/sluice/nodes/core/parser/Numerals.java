package dev.sluice.nodes.core.parser;

import com.fasterxml.jackson.core.io.NumberInput;
import dev.sluice.api.value.Values;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads numbers as JavaScript does, except that no digit is lost: a whole number is a {@code Long},
 * and one that a double would round is a {@code BigDecimal}.
 */
final class Numerals {
  /** A double gives back any decimal of this many digits. */
  private static final int SAFE_DIGITS = 15;

  private static final int MAX_LENGTH = 1000;

  private static final double[] POWERS_OF_TEN = {
    1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15
  };

  private static final Pattern DECIMAL =
      Pattern.compile("[-+]?+(?:\\d++\\.?+\\d*+|\\.\\d++)(?:[eE][-+]?+\\d{1,9}+)?+");

  private Numerals() {}

  /**
   * The value of a decimal with an optional sign, point and exponent. Null if the text is something
   * else, or too large, too small or too long to be meant as a number.
   */
  static @Nullable Number decimal(String text) {
    int start = text.startsWith("-") || text.startsWith("+") ? 1 : 0;
    int point = -1;
    int digits = 0;
    long unscaled = 0;
    for (int i = start; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c >= '0' && c <= '9') {
        unscaled = unscaled * 10 + (c - '0');
        digits++;
      } else if (c == '.' && point < 0) {
        point = i;
      } else {
        return digits > 0 && (c == 'e' || c == 'E') ? anyDecimal(text) : null;
      }
    }
    if (digits == 0) {
      return null;
    }
    if (digits > SAFE_DIGITS) {
      return anyDecimal(text);
    }
    // Both operands are exact, so the quotient is the nearest double.
    double size =
        point < 0 ? (double) unscaled : unscaled / POWERS_OF_TEN[text.length() - point - 1];
    return wholeIfPossible(text.charAt(0) == '-' ? -size : size);
  }

  private static @Nullable Number anyDecimal(String text) {
    if (text.length() > MAX_LENGTH || !DECIMAL.matcher(text).matches()) {
      return null;
    }
    BigDecimal exact = new BigDecimal(text);
    double nearest = NumberInput.parseDouble(text, true);
    if (Double.isInfinite(nearest) || (nearest == 0 && exact.signum() != 0)) {
      return null;
    }
    return nearest == 0 ? wholeIfPossible(nearest) : narrowest(exact, nearest);
  }

  /** The value of {@code 0x1F}, {@code 0o17} or {@code 0b11}, or null. */
  static @Nullable Number prefixed(String text, boolean negate) {
    if (text.length() < 3 || text.length() > MAX_LENGTH || text.charAt(0) != '0') {
      return null;
    }
    int radix =
        switch (text.charAt(1)) {
          case 'x', 'X' -> 16;
          case 'o', 'O' -> 8;
          case 'b', 'B' -> 2;
          default -> 0;
        };
    String digits = text.substring(2);
    if (radix == 0 || !digits.chars().allMatch(c -> c <= 'f' && Character.digit(c, radix) >= 0)) {
      return null;
    }
    BigDecimal size = new BigDecimal(new BigInteger(digits, radix));
    return decimal((negate ? size.negate() : size).toString());
  }

  private static Number narrowest(BigDecimal exact, double nearest) {
    boolean whole = exact.scale() <= 0 || exact.stripTrailingZeros().scale() <= 0;
    if (whole && exact.toBigInteger().bitLength() < Long.SIZE) {
      return exact.longValue();
    }
    return Values.decimal(nearest).compareTo(exact) == 0 ? (Number) nearest : exact;
  }

  private static Number wholeIfPossible(double number) {
    long whole = (long) number;
    return Double.compare((double) whole, number) == 0 ? (Number) whole : (Number) number;
  }
}
