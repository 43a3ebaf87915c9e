package dev.sluice.expressions;

import dev.sluice.api.FlowException;
import dev.sluice.api.value.Json;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Functions that turn a value into one of another type. */
final class ConversionFunctions {
  private ConversionFunctions() {}

  @Builtin(
      signature = "FORMATNUMBER(number, pattern, locale?)",
      help = "A number as text. Halves are rounded away from zero.",
      examples = {
        "FORMATNUMBER(123.456, '###.#') -> \"123.5\"",
        "FORMATNUMBER(-1234.5, '#,##0.00;(#)', 'de') -> \"(1.234,50)\""
      })
  static String formatNumber(BigDecimal number, NumberPattern pattern, @Nullable Locale locale) {
    return pattern.format(number, locale);
  }

  @Builtin(
      signature = "TONUMBER(text, pattern?, locale?, asInteger?)",
      help = "Reads a number, by a pattern if there is one. `asInteger` drops the fraction.",
      examples = {
        "TONUMBER('R$ 300.754,15', \"'R$ '###,###.##\", 'pt-br') -> 300754.15",
        "TONUMBER('150.33', '###.##') -> 150.33",
        "TONUMBER('150.33', '###.##', null, true) -> 150"
      })
  static Object toNumber(
      Object value,
      @Nullable NumberPattern pattern,
      @Nullable Locale locale,
      @Nullable Boolean asInteger) {
    if (pattern == null && locale != null) {
      throw new BadValue("a locale needs a pattern, such as #,##0.##.");
    }
    BigDecimal number =
        pattern != null && value instanceof String text
            ? pattern.parse(text, locale)
            : Coercions.number(value);
    return Numbers.simplest(asInteger != null && asInteger ? truncated(number) : number);
  }

  @Builtin(
      signature = "TODOUBLE(number)",
      help = "The nearest floating-point number.",
      examples = "TODOUBLE('12.50') -> 12.5")
  static double toDouble(BigDecimal number) {
    double nearest = number.doubleValue();
    if (Double.isInfinite(nearest)) {
      throw new BadValue(number, "is too large for a floating-point number.");
    }
    return nearest;
  }

  @Builtin(
      signature = "TOINT(number)",
      help = "Drops the fraction. The result must fit 32 bits.",
      examples = "TOINT(12.345) -> 12")
  static long toInt(BigDecimal number) {
    long whole = toLong(number);
    if (whole != (int) whole) {
      throw new BadValue(number, "does not fit 32 bits. Use TOLONG.");
    }
    return whole;
  }

  @Builtin(
      signature = "TOLONG(number)",
      help = "Drops the fraction. The result must fit 64 bits.",
      examples = "TOLONG('-12.9') -> -12")
  static long toLong(BigDecimal number) {
    return Coercions.whole(truncated(number));
  }

  @Builtin(
      signature = "TOBOOLEAN(value)",
      help = "True for true and for the text `true` in any case; false for anything else.",
      examples = {"TOBOOLEAN('TRUE') -> true", "TOBOOLEAN(1) -> false", "TOBOOLEAN(null) -> false"})
  static boolean toBoolean(@Nullable Object value) {
    return value instanceof Boolean flag
        ? flag
        : value instanceof String text && Boolean.parseBoolean(text);
  }

  @Builtin(
      signature = "TOJSON(value)",
      help = "Reads text that is JSON. Other text and other values stay as they are.",
      examples = {
        "TOJSON('false') -> false",
        "TOJSON('[1, 2]') -> [1,2]",
        "TOJSON('hello') -> \"hello\""
      })
  static @Nullable Object toJson(Object value) {
    try {
      return value instanceof String text ? Json.parse(text) : value;
    } catch (FlowException notJson) {
      return value;
    }
  }

  private static BigDecimal truncated(BigDecimal number) {
    return number.setScale(0, RoundingMode.DOWN);
  }
}
