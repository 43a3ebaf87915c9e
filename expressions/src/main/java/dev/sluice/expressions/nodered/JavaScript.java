package dev.sluice.expressions.nodered;

import dev.sluice.api.value.Fields;
import dev.sluice.api.value.Undefined;
import dev.sluice.api.value.Values;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * JavaScript's view of {@linkplain Values values}. A Buffer is a {@code byte[]} and a Date an
 * {@code OffsetDateTime}; dates and times without a zone act as their ISO text. For numbers see
 * {@link JsNumbers}, and for JSON {@link JsJson}.
 */
public final class JavaScript {
  private static final DateTimeFormatter ISO =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSS'Z'", Locale.ROOT)
          .withZone(ZoneOffset.UTC);
  private static final DateTimeFormatter DATE_TEXT =
      DateTimeFormatter.ofPattern("EEE MMM dd uuuu HH:mm:ss 'GMT'xx", Locale.US);

  private JavaScript() {}

  /** Whether it is null or undefined. */
  public static boolean isNullish(@Nullable Object value) {
    return value == null || value == Undefined.VALUE;
  }

  /** {@code typeof value}. */
  public static String typeOf(@Nullable Object value) {
    if (value instanceof String || isZoneless(value)) {
      return "string";
    }
    if (value instanceof Number) {
      return "number";
    }
    if (value instanceof Boolean) {
      return "boolean";
    }
    return value == Undefined.VALUE ? "undefined" : "object";
  }

  private static boolean isZoneless(@Nullable Object value) {
    return value instanceof LocalDate
        || value instanceof LocalDateTime
        || value instanceof LocalTime;
  }

  public static boolean isTruthy(@Nullable Object value) {
    if (value instanceof Boolean flag) {
      return flag;
    }
    if (value instanceof String text) {
      return !text.isEmpty();
    }
    if (value instanceof Number number) {
      return Math.abs(number.doubleValue()) > 0;
    }
    return !isNullish(value);
  }

  /** {@code String(value)}. */
  public static String toText(@Nullable Object value) {
    if (value instanceof String text) {
      return text;
    }
    if (value instanceof Number number) {
      return JsNumbers.toText(number);
    }
    if (isNullish(value)) {
      return value == null ? "null" : "undefined";
    }
    if (value instanceof Map) {
      return "[object Object]";
    }
    if (Values.plain(value) instanceof List<?> array) {
      return join(array, ",");
    }
    if (value instanceof byte[] bytes) {
      return new String(bytes, StandardCharsets.UTF_8);
    }
    if (value instanceof OffsetDateTime date) {
      boolean utc = date.getOffset().equals(ZoneOffset.UTC);
      return DATE_TEXT.format(date) + (utc ? " (Coordinated Universal Time)" : "");
    }
    return Values.text(value);
  }

  /** {@code array.join(separator)}. */
  public static String join(List<?> array, String separator) {
    StringJoiner text = new StringJoiner(separator);
    for (Object element : array) {
      text.add(isNullish(element) ? "" : toText(element));
    }
    return text.toString();
  }

  /** Like {@link #toText}, but objects and arrays as JSON: {@code RED.util.ensureString}. */
  public static String toTextOrJson(@Nullable Object value) {
    boolean asJson = typeOf(value).equals("object") && !(value instanceof byte[]);
    return asJson ? JsJson.stringify(value) : toText(value);
  }

  /** {@code date.toISOString()}. */
  public static String toIsoText(OffsetDateTime date) {
    return ISO.format(date);
  }

  /** {@code text.trim()}. */
  public static String trim(String text) {
    int start = 0;
    int end = text.length();
    while (start < end && isBlank(text.charAt(start))) {
      start++;
    }
    while (end > start && isBlank(text.charAt(end - 1))) {
      end--;
    }
    return text.substring(start, end);
  }

  private static boolean isBlank(char character) {
    if (character < 0x80) {
      return character == ' ' || (character >= '\t' && character <= '\r');
    }
    return Character.isSpaceChar(character) || character == '\ufeff';
  }

  /** The object, or a copy, in the order of {@code Object.keys}: indexes first, ascending. */
  public static Map<String, Object> inKeyOrder(Map<String, Object> object) {
    if (object instanceof Fields fields && !fields.anyKey(PathParser::isIndex)) {
      return object;
    }
    Map<Integer, String> indexes = null;
    for (String key : object.keySet()) {
      if (PathParser.isIndex(key) && (key.charAt(0) != '0' || key.length() == 1)) {
        indexes = indexes == null ? new TreeMap<>() : indexes;
        indexes.put(Integer.valueOf(key), key);
      }
    }
    if (indexes == null) {
      return object;
    }
    Map<String, Object> ordered = new LinkedHashMap<>();
    indexes.values().forEach(key -> ordered.put(key, object.get(key)));
    ordered.putAll(object);
    return ordered;
  }

  /** {@code left === right}. */
  @SuppressWarnings("ReferenceEquality") // JavaScript's objects are equal only to themselves.
  public static boolean strictEquals(@Nullable Object left, @Nullable Object right) {
    if (left instanceof Number first) {
      return right instanceof Number second && JsNumbers.compare(first, second) == 0;
    }
    if (typeOf(left).equals("string")) {
      return typeOf(right).equals("string") && toText(left).equals(toText(right));
    }
    return left instanceof Boolean ? left.equals(right) : left == right;
  }

  /** {@code left == right}. */
  public static boolean looseEquals(@Nullable Object left, @Nullable Object right) {
    if (isNullish(left) || isNullish(right)) {
      return isNullish(left) && isNullish(right);
    }
    if (typeOf(left).equals(typeOf(right))) {
      return strictEquals(left, right);
    }
    // Unlike an ordering, an equality takes a Date as its text.
    boolean hasDate = left instanceof OffsetDateTime || right instanceof OffsetDateTime;
    if (!hasDate && (isNumeric(left) || isNumeric(right))) {
      return JsNumbers.compare(JsNumbers.toNumber(left), JsNumbers.toNumber(right)) == 0;
    }
    return toText(left).equals(toText(right));
  }

  /** Equality by content, in which the order of keys does not count. */
  public static boolean deepEquals(@Nullable Object left, @Nullable Object right) {
    if (left instanceof Map<?, ?> first && right instanceof Map<?, ?> second) {
      return first.size() == second.size()
          && first.keySet().stream()
              .allMatch(key -> deepEquals(first.get(key), Members.get(second, key)));
    }
    if (left instanceof List<?> first && right instanceof List<?> second) {
      return first.size() == second.size()
          && IntStream.range(0, first.size())
              .allMatch(i -> deepEquals(first.get(i), second.get(i)));
    }
    if (left instanceof byte[] first && right instanceof byte[] second) {
      return Arrays.equals(first, second);
    }
    if (left instanceof OffsetDateTime first && right instanceof OffsetDateTime second) {
      return first.isEqual(second);
    }
    return strictEquals(left, right);
  }

  /**
   * Negative, zero or positive, or NaN where there is no order. So {@code compare(a, b) <= 0} is
   * JavaScript's {@code a <= b}, and likewise for the other three operators.
   */
  public static double compare(@Nullable Object left, @Nullable Object right) {
    if (left instanceof Number first && right instanceof Number second) {
      return JsNumbers.compare(first, second);
    }
    if (ordersAsNumber(left) || ordersAsNumber(right)) {
      return JsNumbers.compare(JsNumbers.toNumber(left), JsNumbers.toNumber(right));
    }
    return toText(left).compareTo(toText(right));
  }

  private static boolean ordersAsNumber(@Nullable Object value) {
    return isNumeric(value) || isNullish(value) || value instanceof OffsetDateTime;
  }

  private static boolean isNumeric(@Nullable Object value) {
    return value instanceof Number || value instanceof Boolean;
  }

  /** {@code Buffer.from(value)}, for a Buffer, an array of bytes or text. */
  public static byte[] toBytes(@Nullable Object value) {
    if (value instanceof byte[] bytes) {
      return bytes;
    }
    if (!(value instanceof List<?> array)) {
      return toText(value).getBytes(StandardCharsets.UTF_8);
    }
    byte[] bytes = new byte[array.size()];
    for (int i = 0; i < bytes.length; i++) {
      bytes[i] = (byte) JsNumbers.toNumber(array.get(i)).longValue();
    }
    return bytes;
  }
}
