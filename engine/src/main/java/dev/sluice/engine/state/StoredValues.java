package dev.sluice.engine.state;

import dev.sluice.api.FlowException;
import dev.sluice.api.value.Json;
import dev.sluice.api.value.Undefined;
import dev.sluice.api.value.Values;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Spells values as JSON that gives them back with their types. One that JSON lacks is an object
 * with a single key such as {@code $date}; an object of the user's that looks like that is wrapped
 * in {@code $object}.
 */
public final class StoredValues {
  private static final int MAX_DEPTH = 400;

  private StoredValues() {}

  public static String write(@Nullable Object value) {
    return Json.write(tagged(value, 0));
  }

  public static @Nullable Object read(String text) {
    return untagged(Json.parse(text));
  }

  private static @Nullable Object tagged(@Nullable Object value, int depth) {
    if (depth > MAX_DEPTH) {
      throw new FlowException(
          "A value that holds itself, or nests more than "
              + MAX_DEPTH
              + " deep, cannot be stored.");
    }
    if (value == null
        || value instanceof String
        || value instanceof Boolean
        || value instanceof Long) {
      return value;
    }
    if (value instanceof Map<?, ?> object) {
      Map<String, Object> fields = new LinkedHashMap<>(Values.object(object));
      fields.replaceAll((key, field) -> tagged(field, depth + 1));
      return tagOf(fields) == null ? fields : Map.of("$object", fields);
    }
    if (Values.plain(value) instanceof List<?> array) {
      return array.stream().map(element -> tagged(element, depth + 1)).toList();
    }
    return Map.of(tagFor(value), value instanceof byte[] ? Values.text(value) : value.toString());
  }

  private static String tagFor(Object value) {
    if (value instanceof Number) {
      return value instanceof Double ? "$double" : "$decimal";
    }
    if (value instanceof LocalDate || value instanceof LocalTime) {
      return value instanceof LocalDate ? "$date" : "$time";
    }
    if (value instanceof LocalDateTime || value instanceof OffsetDateTime) {
      return value instanceof LocalDateTime ? "$timestamp" : "$instant";
    }
    if (value instanceof byte[] || value instanceof Undefined) {
      return value instanceof byte[] ? "$bytes" : "$undefined";
    }
    throw new FlowException(
        "Only plain data can be stored durably, not a function or an open request. Keep those in the memory store.");
  }

  private static @Nullable String tagOf(Map<String, Object> object) {
    String only = object.size() == 1 ? object.keySet().iterator().next() : "";
    return only.startsWith("$") ? only : null;
  }

  private static @Nullable Object untagged(@Nullable Object value) {
    if (value instanceof List<?> array) {
      Values.array(array).replaceAll(StoredValues::untagged);
    }
    if (!(value instanceof Map<?, ?> map)) {
      return value;
    }
    Map<String, Object> object = Values.object(map);
    String tag = tagOf(object);
    if (tag != null && object.get(tag) instanceof String text) {
      return parse(tag, text);
    }
    Map<String, Object> fields =
        tag != null && object.get(tag) instanceof Map<?, ?> wrapped
            ? Values.object(wrapped)
            : object;
    fields.replaceAll((key, field) -> untagged(field));
    return fields;
  }

  private static Object parse(String tag, String text) {
    return switch (tag) {
      case "$double" -> Double.valueOf(text);
      case "$decimal" -> new BigDecimal(text);
      case "$date" -> LocalDate.parse(text);
      case "$time" -> LocalTime.parse(text);
      case "$timestamp" -> LocalDateTime.parse(text);
      case "$instant" -> OffsetDateTime.parse(text);
      case "$bytes" -> Base64.getDecoder().decode(text);
      case "$undefined" -> Undefined.VALUE;
      default -> throw new FlowException("A stored value has the unknown type " + tag + ".");
    };
  }
}
