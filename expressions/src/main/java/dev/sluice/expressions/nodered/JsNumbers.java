package dev.sluice.expressions.nodered;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.sluice.api.value.Values;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.OffsetDateTime;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** JavaScript's numbers, except that those with more digits than a double holds stay exact. */
public final class JsNumbers {
  private static final long WHOLE_DOUBLES = 1L << 53;
  private static final int DIGITS_OF_DOUBLE = 15;
  private static final int MAX_EXACT_DIGITS = 1000;
  private static final int MAX_PLAIN_DIGITS = 21;
  private static final int MAX_LEADING_ZEROS = 6;

  private static final Pattern DECIMAL =
      Pattern.compile("[+-]?+(?:Infinity|(?:\\d++\\.?+\\d*+|\\.\\d++)(?:[eE][+-]?\\d++)?)");
  private static final Pattern WITH_RADIX =
      Pattern.compile("0(?:x[0-9a-f]++|o[0-7]++|b[01]++)", Pattern.CASE_INSENSITIVE);
  private static final Pattern INTEGER =
      Pattern.compile("([+-]?+)(?:(0[xX][0-9a-fA-F]++)|(?!0[xX])\\d++)");

  private JsNumbers() {}

  /** The result of arithmetic as a value: a whole number becomes a {@code Long}. */
  public static Number normalize(double number) {
    long whole = (long) number;
    if (whole == number && Math.abs(number) <= WHOLE_DOUBLES) {
      return whole;
    }
    return number;
  }

  /** {@code Number(value)}, for arithmetic. */
  public static double toDouble(@Nullable Object value) {
    return toNumber(value).doubleValue();
  }

  /** {@code Number(value)}, as a value. It is NaN if there is none. */
  public static Number toNumber(@Nullable Object value) {
    if (value instanceof Number number) {
      return number;
    }
    if (value instanceof String text) {
      return parse(JavaScript.trim(text));
    }
    if (value == null) {
      return 0L;
    }
    if (value instanceof Boolean flag) {
      return flag ? 1L : 0L;
    }
    if (value instanceof OffsetDateTime date) {
      return date.toInstant().toEpochMilli();
    }
    return toNumber(JavaScript.toText(value));
  }

  public static boolean isNaN(@Nullable Object value) {
    return toNumber(value) instanceof Double number && number.isNaN();
  }

  private static Number parse(String text) {
    if (text.isEmpty()) {
      return 0L;
    }
    if (text.charAt(0) > '9' && text.charAt(0) != 'I') {
      return Double.NaN;
    }
    if (isWhole(text)) {
      return whole(text);
    }
    if (DECIMAL.matcher(text).matches()) {
      return normalize(Double.parseDouble(text));
    }
    return WITH_RADIX.matcher(text).matches() ? withRadix(text) : Double.NaN;
  }

  private static boolean isWhole(String text) {
    int start = text.length() > 1 && text.charAt(0) == '-' ? 1 : 0;
    for (int i = start; i < text.length(); i++) {
      if (text.charAt(i) < '0' || text.charAt(i) > '9') {
        return false;
      }
    }
    return text.length() <= MAX_EXACT_DIGITS;
  }

  private static Number whole(String digits) {
    if (digits.length() <= DIGITS_OF_DOUBLE) {
      return Long.parseLong(digits);
    }
    BigInteger number = new BigInteger(digits);
    return number.bitLength() < Long.SIZE ? (Number) number.longValue() : new BigDecimal(number);
  }

  private static Number withRadix(String text) {
    int radix =
        switch (Character.toLowerCase(text.charAt(1))) {
          case 'x' -> 16;
          case 'o' -> 8;
          default -> 2;
        };
    double number = 0;
    for (int i = 2; i < text.length(); i++) {
      number = number * radix + Character.digit(text.charAt(i), radix);
    }
    return normalize(number);
  }

  /** {@code parseFloat(value)}: the number that its text starts with, or NaN. */
  public static double parseFloat(@Nullable Object value) {
    if (value instanceof Number number) {
      return number.doubleValue();
    }
    Matcher start = DECIMAL.matcher(JavaScript.trim(JavaScript.toText(value)));
    return start.lookingAt() ? Double.parseDouble(start.group()) : Double.NaN;
  }

  /** {@code parseInt(value)}: the whole number that its text starts with, or NaN. */
  public static double parseInt(@Nullable Object value) {
    if (value instanceof Long number) {
      return number.doubleValue();
    }
    Matcher start = INTEGER.matcher(JavaScript.trim(JavaScript.toText(value)));
    if (!start.lookingAt()) {
      return Double.NaN;
    }
    if (start.group(2) == null) {
      return Double.parseDouble(start.group());
    }
    double magnitude = withRadix(start.group(2)).doubleValue();
    return start.group(1).equals("-") ? -magnitude : magnitude;
  }

  /** {@code String(number)}: no trailing zeros, and an exponent only for extreme magnitudes. */
  public static String toText(Number number) {
    if (number instanceof Long || (number instanceof Double real && !Double.isFinite(real))) {
      return number.toString();
    }
    String usual =
        number instanceof Double real ? NumberOutput.toString(real, true) : number.toString();
    if (usual.length() <= MAX_PLAIN_DIGITS && !usual.endsWith("0") && usual.indexOf('E') < 0) {
      return usual;
    }
    BigDecimal decimal = Values.decimal(number).stripTrailingZeros();
    int wholeDigits = decimal.precision() - decimal.scale();
    boolean exactInteger = number instanceof BigDecimal given && given.scale() == 0;
    if (exactInteger || (wholeDigits > -MAX_LEADING_ZEROS && wholeDigits <= MAX_PLAIN_DIGITS)) {
      return decimal.toPlainString();
    }
    int exponent = wholeDigits - 1;
    return decimal.movePointLeft(exponent).toPlainString() + (exponent < 0 ? "e" : "e+") + exponent;
  }

  /** Negative, zero or positive, or NaN if either is NaN. */
  public static double compare(Number left, Number right) {
    if (left instanceof Long first && right instanceof Long second) {
      return Long.compare(first, second);
    }
    if (left instanceof Double || right instanceof Double) {
      double first = left.doubleValue();
      double second = right.doubleValue();
      return first == second ? 0 : first - second;
    }
    return Values.decimal(left).compareTo(Values.decimal(right));
  }
}
