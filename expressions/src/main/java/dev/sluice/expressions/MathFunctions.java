package dev.sluice.expressions;

import dev.sluice.api.value.Values;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.Collections;
import org.jspecify.annotations.Nullable;

/** Arithmetic on exact decimals. */
final class MathFunctions {
  private static final MathContext ENDLESS_FRACTION = MathContext.DECIMAL128;

  /** The digits of a double that can be trusted. */
  private static final MathContext FLOATING_POINT = new MathContext(15);

  private MathFunctions() {}

  @Builtin(signature = "SUM(numbers...)", help = "Adds.", examples = "SUM(0.1, '0.2', 8) -> 8.3")
  static Object sum(BigDecimal... numbers) {
    BigDecimal sum = numbers[0];
    for (int i = 1; i < numbers.length; i++) {
      sum = sum.add(numbers[i]);
    }
    return Numbers.simplest(sum);
  }

  @Builtin(signature = "SUBTRACT(a, b)", help = "`a` less `b`.", examples = "SUBTRACT(10, 2) -> 8")
  static Object subtract(BigDecimal minuend, BigDecimal subtrahend) {
    return Numbers.simplest(minuend.subtract(subtrahend));
  }

  @Builtin(
      signature = "MULTIPLY(numbers...)",
      help = "Multiplies.",
      examples = {"MULTIPLY(8, 2) -> 16", "MULTIPLY(1.10, 3) -> 3.30"})
  static Object multiply(BigDecimal... numbers) {
    BigDecimal product = numbers[0];
    for (int i = 1; i < numbers.length; i++) {
      product = Numbers.withinLimit(product.multiply(numbers[i]));
    }
    return Numbers.simplest(product);
  }

  @Builtin(
      signature = "DIVIDE(a, b)",
      help = "`a` divided by `b`, to at least 34 digits.",
      examples = {"DIVIDE(10, 2) -> 5", "ROUND(DIVIDE(2, 3), 4) -> 0.6667"})
  static Object divide(BigDecimal dividend, BigDecimal divisor) {
    refuseZero(dividend, divisor);
    // A quotient that ends has at most this many digits.
    int exactDigits = dividend.precision() + (10 * divisor.precision() + 2) / 3;
    // Asking for just those first spares the slow removal of trailing zeros.
    BigDecimal quotient = dividend.divide(divisor, new MathContext(exactDigits));
    boolean isExact = quotient.multiply(divisor).compareTo(dividend) == 0;
    boolean suffices = isExact || exactDigits >= ENDLESS_FRACTION.getPrecision();
    return Numbers.simplest(suffices ? quotient : dividend.divide(divisor, ENDLESS_FRACTION));
  }

  @Builtin(
      signature = "MOD(a, b)",
      help = "What is left of `a` after dividing by `b`, with the sign of `a`.",
      examples = {"MOD(8, 2) -> 0", "MOD(-7, 2) -> -1"})
  static Object mod(BigDecimal dividend, BigDecimal divisor) {
    refuseZero(dividend, divisor);
    BigDecimal times = dividend.divide(divisor, 0, RoundingMode.DOWN);
    return Numbers.simplest(dividend.subtract(times.multiply(divisor)));
  }

  @Builtin(signature = "ABS(number)", help = "Without its sign.", examples = "ABS(-34) -> 34")
  static Object abs(BigDecimal number) {
    return Numbers.simplest(number.abs());
  }

  @Builtin(
      signature = "CEIL(number)",
      help = "Rounds up to a whole number.",
      examples = "CEIL(12.885) -> 13")
  static Object ceil(BigDecimal number) {
    return Numbers.simplest(number.setScale(0, RoundingMode.CEILING));
  }

  @Builtin(
      signature = "FLOOR(number)",
      help = "Rounds down to a whole number.",
      examples = "FLOOR(-12.1) -> -13")
  static Object floor(BigDecimal number) {
    return Numbers.simplest(number.setScale(0, RoundingMode.FLOOR));
  }

  @Builtin(
      signature = "ROUND(number, places?)",
      help = "Rounds to a whole number, or to decimal places. Halves go up, also below zero.",
      examples = {"ROUND(12.345) -> 12", "ROUND(12.345, 2) -> 12.35", "ROUND(-2.5) -> -2"})
  static Object round(BigDecimal number, @Nullable Integer places) {
    int scale = places == null ? 0 : places;
    Numbers.checkDigits(Math.abs((long) scale));
    RoundingMode upwards = number.signum() < 0 ? RoundingMode.HALF_DOWN : RoundingMode.HALF_UP;
    return Numbers.simplest(number.setScale(scale, upwards));
  }

  @Builtin(signature = "MAX(numbers...)", help = "The largest.", examples = "MAX(8, 2) -> 8")
  static Object max(BigDecimal... numbers) {
    return Numbers.simplest(Collections.max(Arrays.asList(numbers)));
  }

  @Builtin(signature = "MIN(numbers...)", help = "The smallest.", examples = "MIN(8, 2) -> 2")
  static Object min(BigDecimal... numbers) {
    return Numbers.simplest(Collections.min(Arrays.asList(numbers)));
  }

  @Builtin(
      signature = "POW(base, exponent)",
      help = "A power: exact for a whole exponent, else to 15 digits.",
      examples = {"POW(2, 2) -> 4", "POW(2, -2) -> 0.25", "POW(9, 0.5) -> 3"})
  static Object pow(BigDecimal base, BigDecimal exponent) {
    if (exponent.stripTrailingZeros().scale() > 0) {
      return approximate(Math.pow(base.doubleValue(), exponent.doubleValue()), base, exponent);
    }
    int times = Coercions.count(exponent.abs());
    Numbers.checkDigits((long) times * Math.max(base.precision(), Math.abs(base.scale())));
    BigDecimal power = base.pow(times);
    return exponent.signum() < 0 ? divide(BigDecimal.ONE, power) : Numbers.simplest(power);
  }

  @Builtin(
      signature = "SQRT(number)",
      help = "The square root, to 34 digits.",
      examples = "SQRT(4) -> 2")
  static Object sqrt(BigDecimal number) {
    if (number.signum() < 0) {
      throw new BadValue(number, "is negative, and so has no square root.");
    }
    return Numbers.simplest(number.sqrt(ENDLESS_FRACTION));
  }

  @Builtin(
      signature = "LOG(number, base)",
      help = "The logarithm, to 15 digits.",
      examples = {"LOG(8, 2) -> 3", "LOG(1000, 10) -> 3"})
  static Object log(BigDecimal number, BigDecimal base) {
    double divisor = base.signum() > 0 ? Math.log(base.doubleValue()) : Double.NaN;
    return approximate(Math.log(number.doubleValue()) / divisor, number, base);
  }

  private static Object approximate(double result, BigDecimal first, BigDecimal second) {
    if (!Double.isFinite(result)) {
      throw new BadValue(first, "and " + Values.describe(second) + " give no finite number.");
    }
    return Numbers.simplest(new BigDecimal(result, FLOATING_POINT).stripTrailingZeros());
  }

  private static void refuseZero(BigDecimal dividend, BigDecimal divisor) {
    if (divisor.signum() == 0) {
      throw new BadValue(dividend, "cannot be divided by zero. Test the divisor with IF.");
    }
  }
}
