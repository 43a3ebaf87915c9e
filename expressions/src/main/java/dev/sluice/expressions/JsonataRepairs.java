package dev.sluice.expressions;

import com.dashjoin.jsonata.Jsonata;
import dev.sluice.api.FlowException;
import dev.sluice.api.value.Values;
import java.net.URLDecoder;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Replaces the functions of the JSONata library that give other results than the language's. */
final class JsonataRepairs {
  private static final Pattern OUTSIDE_URLS = Pattern.compile("[^\\w.~!'()*#$&+,/:;=?@-]+");
  private static final Pattern UNESCAPED = Pattern.compile("[^\\w%]+");
  private static final Pattern ESCAPED_DELIMITER = Pattern.compile("(?i)%(2[346BCF]|3[ABDF]|40)");

  private static final Map<String, Jsonata.JFunction> FUNCTIONS =
      Map.of(
          "count",
          new Jsonata.JFunction((input, given) -> count(at(given, 0)), "<x:n>"),
          "string",
          new Jsonata.JFunction((input, given) -> string(given), "<x-b?:s>"),
          "substring",
          new Jsonata.JFunction((input, given) -> substring(given), "<s-nn?:s>"),
          "encodeUrl",
          ofText(text -> Percent.encode(text, OUTSIDE_URLS)),
          "decodeUrl",
          ofText(text -> decode(ESCAPED_DELIMITER.matcher(text).replaceAll("%25$1"))),
          "decodeUrlComponent",
          ofText(JsonataRepairs::decode));

  private JsonataRepairs() {}

  static void applyTo(Jsonata expression) {
    FUNCTIONS.forEach(expression::registerFunction);
  }

  private static Jsonata.JFunction ofText(UnaryOperator<String> function) {
    return new Jsonata.JFunction(
        (input, given) -> at(given, 0) instanceof String text ? function.apply(text) : null,
        "<s-:s>");
  }

  private static @Nullable Object at(List<?> arguments, int index) {
    return index < arguments.size() ? arguments.get(index) : null;
  }

  /** A null is a value, and counts. */
  private static int count(@Nullable Object value) {
    if (value instanceof List<?> array) {
      return array.size();
    }
    return value == null ? 0 : 1;
  }

  /** Text is copied, or one that stands in for a date or for bytes would become those again. */
  private static @Nullable String string(List<?> arguments) {
    Object value = at(arguments, 0);
    if (value instanceof String text) {
      return String.valueOf(text.toCharArray());
    }
    return com.dashjoin.jsonata.Functions.string(value, Objects.equals(at(arguments, 1), true));
  }

  /** Counts code points. */
  static @Nullable String substring(List<?> arguments) {
    if (!(at(arguments, 0) instanceof String text)) {
      return null;
    }
    int size = text.codePointCount(0, text.length());
    int start = at(arguments, 1) instanceof Number given ? given.intValue() : 0;
    int first = start < 0 ? Math.max(0, size + start) : Math.min(start, size);
    int length = at(arguments, 2) instanceof Number given ? Math.max(0, given.intValue()) : size;
    int from = text.offsetByCodePoints(0, first);
    return text.substring(from, text.offsetByCodePoints(from, Math.min(length, size - first)));
  }

  private static String decode(String text) {
    try {
      // Latin-1 holds one byte in each character, so that malformed UTF-8 can be refused.
      String escaped = Percent.encode(text, UNESCAPED);
      byte[] bytes =
          URLDecoder.decode(escaped, StandardCharsets.ISO_8859_1)
              .getBytes(StandardCharsets.ISO_8859_1);
      return StandardCharsets.UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    } catch (IllegalArgumentException | CharacterCodingException e) {
      throw new FlowException(
          "JSONata: " + Values.describe(text) + " is not percent-encoded UTF-8.", e);
    }
  }
}
