package dev.sluice.expressions;

import static dev.sluice.expressions.Formula.UNSURE;

import dev.sluice.api.value.Undefined;
import java.math.BigDecimal;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The values that a {@link Formula} is sure of. Each method gives {@code UNSURE} for any other. */
final class FormulaValues {
  private FormulaValues() {}

  /** The value as JSONata would pass it on. */
  static @Nullable Object plain(@Nullable Object value) {
    if (value instanceof Long whole) {
      return JsonataValues.fitsDouble(whole) ? value : UNSURE;
    }
    if (value instanceof String || value instanceof Boolean) {
      return value;
    }
    if (value instanceof BigDecimal decimal) {
      return JsonataValues.fitsDouble(decimal) ? value : UNSURE;
    }
    if (value instanceof Double real) {
      // The library tells the two zeros apart.
      return real.equals(-0.0) ? UNSURE : number(real);
    }
    return value == null || value == Undefined.VALUE || value instanceof Map ? value : UNSURE;
  }

  /** The result of arithmetic. */
  static Object number(double result) {
    long whole = (long) result;
    if (Double.isNaN(result) || !JsonataValues.fitsDouble(whole)) {
      return UNSURE;
    }
    return whole == result ? (Object) whole : (Object) result;
  }

  /** What a function of the library gives. */
  static Object result(Number result) {
    return plain(result.doubleValue()) instanceof Number number ? number : UNSURE;
  }

  static Object truth(@Nullable Object value) {
    if (value instanceof Boolean) {
      return value;
    }
    if (value instanceof String text) {
      return !text.isEmpty();
    }
    if (value instanceof Number number) {
      return number.doubleValue() != 0;
    }
    return value == null || value == Undefined.VALUE ? (Object) false : UNSURE;
  }

  static Object text(@Nullable Object value) {
    if (value == null
        || value instanceof String
        || value instanceof Long
        || value instanceof Boolean) {
      return String.valueOf(value);
    }
    if (value instanceof Number number) {
      return com.dashjoin.jsonata.Functions.string(number.doubleValue(), false);
    }
    return value == Undefined.VALUE ? "" : UNSURE;
  }
}
