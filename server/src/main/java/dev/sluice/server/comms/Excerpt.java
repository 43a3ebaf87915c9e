package dev.sluice.server.comms;

import dev.sluice.api.rows.Rows;
import dev.sluice.api.rows.StreamedText;
import dev.sluice.api.text.Ellipsis;
import dev.sluice.api.value.Undefined;
import dev.sluice.api.value.Values;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The start of one value, as the editor reads it from JSON: what JSON lacks is a marked object. It
 * takes no longer for a large value.
 */
final class Excerpt {
  /** Of a text, an array or bytes. */
  static final int MAX_LENGTH = 1000;

  /** A browser may round a number that has more. */
  private static final int SAFE_DIGITS = 15;

  private static final int MAX_DEPTH = 50;
  private static final String MORE = "...";

  /** What one value counts for, besides its text. */
  private static final int VALUE_SIZE = 10;

  private final UnaryOperator<String> filter;
  private final Set<Object> around = Collections.newSetFromMap(new IdentityHashMap<>());
  private int room = 200_000;

  Excerpt(UnaryOperator<String> filter) {
    this.filter = filter;
  }

  @Nullable Object of(@Nullable Object value) {
    room -= VALUE_SIZE;
    if (value instanceof String text) {
      return cut(text);
    }
    if (value == Undefined.VALUE) {
      return marked("undefined");
    }
    if (value instanceof Double number && !Double.isFinite(number)) {
      return marked("number", number.toString());
    }
    if (value instanceof Number number
        && !(value instanceof Double)
        && Values.decimal(number).precision() > SAFE_DIGITS) {
      return marked("number", Values.text(number));
    }
    if (value instanceof byte[] bytes) {
      List<Long> start =
          IntStream.range(0, Math.min(bytes.length, MAX_LENGTH))
              .mapToObj(i -> Byte.toUnsignedLong(bytes[i]))
              .toList();
      room -= start.size();
      return marked("Buffer", start, bytes.length);
    }
    if (value instanceof Rows || value instanceof StreamedText) {
      return "[not read yet]";
    }
    return value instanceof List || value instanceof Map ? ofMembers(value) : value;
  }

  private Object ofMembers(Object value) {
    if (around.size() == MAX_DEPTH) {
      return MORE;
    }
    if (!around.add(value)) {
      return "[Circular]";
    }
    Object copy = value instanceof List<?> array ? ofArray(array) : ofObject((Map<?, ?>) value);
    around.remove(value);
    return copy;
  }

  private Object ofArray(List<?> array) {
    List<Object> start = new ArrayList<>();
    for (Object element : array) {
      if (start.size() == MAX_LENGTH || room <= 0) {
        return marked("array", start, array.size());
      }
      start.add(of(element));
    }
    return start;
  }

  private Object ofObject(Map<?, ?> object) {
    Map<String, Object> copy = new LinkedHashMap<>();
    for (Map.Entry<String, Object> field : Values.object(object).entrySet()) {
      if (room <= 0) {
        copy.put(MORE, (object.size() - copy.size()) + " more");
        break;
      }
      copy.put(cut(field.getKey()), of(field.getValue()));
    }
    return copy;
  }

  /** It filters more than it keeps, so that a password is not cut in two first. */
  String cut(String text) {
    String start = filter.apply(text.substring(0, Math.min(text.length(), 2 * MAX_LENGTH)));
    room -= Math.min(start.length(), MAX_LENGTH);
    return Ellipsis.after(MAX_LENGTH, start, MORE);
  }

  private static Map<String, Object> marked(String type) {
    Map<String, Object> object = new LinkedHashMap<>();
    object.put("__enc__", true);
    object.put("type", type);
    return object;
  }

  private static Map<String, Object> marked(String type, Object data) {
    Map<String, Object> object = marked(type);
    object.put("data", data);
    return object;
  }

  private static Map<String, Object> marked(String type, List<?> start, int length) {
    Map<String, Object> object = marked(type, start);
    object.put("length", (long) length);
    return object;
  }
}
