package dev.sluice.server.admin;

import dev.sluice.api.value.Undefined;
import dev.sluice.api.value.Values;
import dev.sluice.expressions.nodered.JavaScript;
import dev.sluice.expressions.nodered.JsJson;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A value as Node-RED's editor shows it, cut to a size that it can.
 *
 * @param format how to read the text
 */
record EditorValue(String text, String format) {
  private static final int MAX_LENGTH = 1000;

  static EditorValue of(@Nullable Object value) {
    if (JavaScript.isNullish(value)) {
      return new EditorValue("(undefined)", value == null ? "null" : "undefined");
    }
    if (value instanceof String text) {
      return new EditorValue(cut(text), "string[" + text.length() + "]");
    }
    if (value instanceof byte[] bytes) {
      return new EditorValue(
          HexFormat.of().formatHex(bytes, 0, Math.min(bytes.length, MAX_LENGTH)),
          "buffer[" + bytes.length + "]");
    }
    if (value instanceof List || value instanceof Map) {
      String json =
          JsJson.stringify(inner(value, Collections.newSetFromMap(new IdentityHashMap<>())));
      return new EditorValue(
          json, value instanceof List<?> array ? "array[" + array.size() + "]" : "Object");
    }
    return new EditorValue(
        cut(JavaScript.toText(value)),
        value instanceof OffsetDateTime ? "Date" : JavaScript.typeOf(value));
  }

  /** The keys of an object without their values, from which the editor completes what is typed. */
  static Map<String, Object> outline(@Nullable Object value) {
    if (value instanceof List) {
      return Map.of("format", of(value).format());
    }
    if (value instanceof Map<?, ?> object) {
      List<Object> keys = new ArrayList<>();
      Values.object(object).forEach((key, member) -> keys.add(outlineOfMember(key, member)));
      return new TreeMap<>(Map.of("keys", keys, "format", "object"));
    }
    return Map.of("keys", List.of());
  }

  private static Map<String, Object> outlineOfMember(String key, @Nullable Object member) {
    Map<String, Object> outline = new LinkedHashMap<>(Map.of("key", key));
    if (member instanceof List<?> array) {
      outline.put("format", "array[" + array.size() + "]");
      outline.put("length", (long) array.size());
    } else if (member instanceof Map) {
      outline.put("format", "object");
    }
    return outline;
  }

  Map<String, Object> toObject() {
    Map<String, Object> object = new LinkedHashMap<>();
    object.put("msg", text);
    object.put("format", format);
    return object;
  }

  /** A value inside JSON, where what JSON lacks is a marked object. */
  private static @Nullable Object inner(@Nullable Object value, Set<Object> around) {
    if (value instanceof String text) {
      return cut(text);
    }
    if (value == Undefined.VALUE) {
      return marked("undefined", null);
    }
    if (value instanceof Double number && !Double.isFinite(number)) {
      return marked("number", number.toString());
    }
    if (value instanceof byte[] bytes) {
      List<Long> start =
          IntStream.range(0, Math.min(bytes.length, MAX_LENGTH))
              .mapToObj(i -> Byte.toUnsignedLong(bytes[i]))
              .toList();
      return markedWithLength("Buffer", start, bytes.length);
    }
    if (!(value instanceof List || value instanceof Map)) {
      return value;
    }
    if (!around.add(value)) {
      return "[Circular]";
    }
    Object copy =
        value instanceof List<?> array
            ? innerArray(array, around)
            : innerObject((Map<?, ?>) value, around);
    around.remove(value);
    return copy;
  }

  private static Object innerArray(List<?> array, Set<Object> around) {
    List<Object> start =
        array.stream().limit(MAX_LENGTH).map(element -> inner(element, around)).toList();
    return array.size() > MAX_LENGTH ? markedWithLength("array", start, array.size()) : start;
  }

  private static Object innerObject(Map<?, ?> object, Set<Object> around) {
    Map<String, Object> copy = new LinkedHashMap<>();
    Values.object(object).forEach((key, member) -> copy.put(key, inner(member, around)));
    return copy;
  }

  private static Map<String, Object> marked(String type, @Nullable Object data) {
    Map<String, Object> object = new LinkedHashMap<>();
    object.put("__enc__", true);
    object.put("type", type);
    if (data != null) {
      object.put("data", data);
    }
    return object;
  }

  private static Map<String, Object> markedWithLength(String type, List<?> start, int length) {
    Map<String, Object> object = marked(type, start);
    object.put("length", (long) length);
    return object;
  }

  private static String cut(String text) {
    return text.length() > MAX_LENGTH ? text.substring(0, MAX_LENGTH) + "..." : text;
  }
}
