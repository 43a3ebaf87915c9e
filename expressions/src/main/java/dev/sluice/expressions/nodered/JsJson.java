package dev.sluice.expressions.nodered;

import dev.sluice.api.FlowException;
import dev.sluice.api.value.JsonForm;
import dev.sluice.api.value.Undefined;
import dev.sluice.api.value.Values;
import java.time.OffsetDateTime;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** {@code JSON.stringify}, character for character. */
public final class JsJson {
  private static final int MAX_DEPTH = 1000;
  private static final int MAX_INDENT = 10;

  private final JsonBytes out = new JsonBytes();
  private final int indent;

  private JsJson(int indent) {
    this.indent = Math.min(indent, MAX_INDENT);
  }

  /** The value on one line. Undefined gives {@code null}, where JavaScript gives no text. */
  public static String stringify(@Nullable Object value) {
    return stringify(value, 0);
  }

  /** The value with this many blanks for each level, or on one line if that is 0. */
  public static String stringify(@Nullable Object value, int indent) {
    JsJson json = new JsJson(indent);
    json.write(value, 0);
    return json.out.toString();
  }

  /** The same line in UTF-8. */
  public static byte[] toBytes(@Nullable Object value) {
    JsJson json = new JsJson(0);
    json.write(value, 0);
    return json.out.toBytes();
  }

  private void write(@Nullable Object value, int depth) {
    if (value instanceof String text) {
      out.quoted(text);
    } else if (value instanceof Long number) {
      out.number(number);
    } else if (value instanceof Number number) {
      boolean finite = !(number instanceof Double real) || Double.isFinite(real);
      out.ascii(finite ? JsNumbers.toText(number) : "null");
    } else if (value instanceof Boolean flag) {
      out.ascii(flag.toString());
    } else if (value instanceof JsonForm own) {
      write(own.json(), depth);
    } else if (value instanceof Map<?, ?> object) {
      writeObject(Values.object(object), depth);
    } else if (Values.plain(value) instanceof List<?> array) {
      writeArray(array, depth);

    } else if (JavaScript.isNullish(value)) {
      out.ascii("null");
    } else if (value instanceof byte[] bytes) {
      writeObject(asObject(bytes), depth);
    } else if (value instanceof OffsetDateTime date) {
      out.quoted(JavaScript.toIsoText(date));
    } else if (value instanceof RegExp) {
      out.ascii("{}");
    } else {
      out.quoted(Values.text(value));
    }
  }

  private static Map<String, Object> asObject(byte[] bytes) {
    Map<String, Object> buffer = new LinkedHashMap<>();
    buffer.put("type", "Buffer");
    buffer.put(
        "data",
        IntStream.range(0, bytes.length).mapToObj(i -> Byte.toUnsignedLong(bytes[i])).toList());
    return buffer;
  }

  private void writeObject(Map<String, Object> object, int depth) {
    int start = open('{', depth);
    for (Map.Entry<String, Object> field : JavaScript.inKeyOrder(object).entrySet()) {
      Object member = JsonForm.of(field.getValue());
      if (member != Undefined.VALUE) {
        separate(start, depth);
        out.quoted(field.getKey());
        out.ascii(':');
        if (indent > 0) {
          out.ascii(' ');
        }
        write(member, depth + 1);
      }
    }
    close('}', start, depth);
  }

  private void writeArray(List<?> array, int depth) {
    int start = open('[', depth);
    for (Object element : array) {
      separate(start, depth);
      write(element, depth + 1);
    }
    close(']', start, depth);
  }

  private int open(char bracket, int depth) {
    if (depth == MAX_DEPTH) {
      throw new FlowException(
          "Cannot write JSON: the value is circular, or nested over "
              + MAX_DEPTH
              + " levels deep.");
    }
    out.ascii(bracket);
    return out.size();
  }

  private void separate(int start, int depth) {
    if (out.size() > start) {
      out.ascii(',');
    }
    newLine(depth + 1);
  }

  private void close(char bracket, int start, int depth) {
    if (out.size() > start) {
      newLine(depth);
    }
    out.ascii(bracket);
  }

  private void newLine(int depth) {
    if (indent > 0) {
      out.ascii("\n" + " ".repeat(indent * depth));
    }
  }
}
