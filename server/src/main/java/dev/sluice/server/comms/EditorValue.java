package dev.sluice.server.comms;

import dev.sluice.api.rows.Rows;
import dev.sluice.api.rows.StreamedText;
import dev.sluice.api.value.Values;
import dev.sluice.expressions.nodered.JavaScript;
import dev.sluice.expressions.nodered.JsJson;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A value as Node-RED's editor shows it, cut to a size that it can.
 *
 * @param format how to read the text
 */
public record EditorValue(String text, String format) {
  public static EditorValue of(@Nullable Object value) {
    return of(value, text -> text);
  }

  /** Like {@link #of(Object)}, with each text passed through a filter. */
  public static EditorValue of(@Nullable Object value, UnaryOperator<String> filter) {
    Excerpt excerpt = new Excerpt(filter);
    if (JavaScript.isNullish(value)) {
      return new EditorValue("(undefined)", value == null ? "null" : "undefined");
    }
    if (value instanceof String text) {
      return new EditorValue(excerpt.cut(text), "string[" + text.length() + "]");
    }
    if (value instanceof byte[] bytes) {
      String start = HexFormat.of().formatHex(bytes, 0, Math.min(bytes.length, Excerpt.MAX_LENGTH));
      return new EditorValue(start, "buffer[" + bytes.length + "]");
    }
    if (value instanceof List || value instanceof Map) {
      String json = JsJson.stringify(excerpt.of(value));
      return new EditorValue(
          json, value instanceof List<?> array ? "array[" + array.size() + "]" : "Object");
    }
    if (value instanceof Number
        && excerpt.of(value) instanceof Map<?, ?> marked
        && !(value instanceof Double)) {
      return new EditorValue(JsJson.stringify(marked), "number");
    }
    if (value instanceof Rows || value instanceof StreamedText) {
      return of(excerpt.of(value));
    }
    return new EditorValue(
        excerpt.cut(JavaScript.toText(value)),
        value instanceof OffsetDateTime ? "Date" : JavaScript.typeOf(value));
  }

  /** The keys of an object without their values, from which the editor completes what is typed. */
  public static Map<String, Object> outline(@Nullable Object value) {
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

  public Map<String, Object> toObject() {
    Map<String, Object> object = new LinkedHashMap<>();
    object.put("msg", text);
    object.put("format", format);
    return object;
  }
}
