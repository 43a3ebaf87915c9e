package dev.sluice.nodes.core.parser;

import dev.sluice.api.FlowException;
import dev.sluice.api.value.Undefined;
import dev.sluice.api.value.Values;
import dev.sluice.expressions.nodered.JavaScript;
import dev.sluice.expressions.nodered.JsNumbers;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes values as block YAML in Node-RED's layout, which no library's emitter gives. */
final class YamlWriter {
  /** A longer key must be announced by a question mark. */
  private static final int MAX_SIMPLE_KEY = 1024;

  private final StringBuilder out = new StringBuilder();

  private YamlWriter() {}

  static String write(@Nullable Object value) {
    YamlWriter writer = new YamlWriter();
    writer.value(value, 0);
    return writer.out.append('\n').toString();
  }

  /** Writes a value, starting on the current line. */
  private void value(@Nullable Object value, int level) {
    if (level > YamlParser.MAX_DEPTH) {
      throw new FlowException(
          "Cannot write YAML: the value is circular, or nests more than "
              + YamlParser.MAX_DEPTH
              + " levels deep.");
    }
    if (value instanceof String text) {
      out.append(YamlStrings.value(text, level));
    } else if (value instanceof Map<?, ?> object) {
      mapping(Values.object(object), level);
    } else if (value instanceof List<?> array) {
      sequence(array, level);
    } else {
      out.append(scalar(value, level));
    }
  }

  private void sequence(List<?> array, int level) {
    if (array.isEmpty()) {
      out.append("[]");
    }
    int start = out.length();
    for (Object element : array) {
      if (out.length() > start) {
        newLine(level);
      }
      out.append("- ");
      value(Values.plain(element), level + 1);
    }
  }

  private void mapping(Map<String, Object> object, int level) {
    int start = out.length();
    for (Map.Entry<String, Object> field : JavaScript.inKeyOrder(object).entrySet()) {
      if (field.getValue() != Undefined.VALUE) {
        if (out.length() > start) {
          newLine(level);
        }
        field(YamlStrings.key(field.getKey()), Values.plain(field.getValue()), level);
      }
    }
    if (out.length() == start) {
      out.append("{}");
    }
  }

  private void field(String key, @Nullable Object value, int level) {
    if (key.length() > MAX_SIMPLE_KEY) {
      out.append("? ").append(key);
      newLine(level);
      out.append(": ");
    } else if (hasLines(value)) {
      out.append(key).append(':');
      newLine(level + 1);
    } else {
      out.append(key).append(": ");
    }
    value(value, level + 1);
  }

  private static boolean hasLines(@Nullable Object value) {
    if (value instanceof Map<?, ?> object) {
      for (Object field : object.values()) {
        if (field != Undefined.VALUE) {
          return true;
        }
      }
    }
    return value instanceof List<?> array && !array.isEmpty();
  }

  private void newLine(int level) {
    out.append('\n');
    for (int i = 0; i < level; i++) {
      out.append(YamlStrings.INDENT);
    }
  }

  private static String scalar(@Nullable Object value, int level) {
    if (value instanceof Number number) {
      return number(number);
    }
    if (value instanceof OffsetDateTime date) {
      return JavaScript.toIsoText(date);
    }
    if (value instanceof byte[] bytes) {
      return "!!binary " + (bytes.length == 0 ? "''" : Values.text(bytes));
    }
    if (value instanceof Boolean || JavaScript.isNullish(value)) {
      return String.valueOf(Undefined.toNull(value));
    }
    return YamlStrings.value(Values.text(value), level);
  }

  private static String number(Number number) {
    if (number.equals(-0.0)) {
      return "-0.0";
    }
    String text = JsNumbers.toText(number);
    return switch (text) {
      case "NaN" -> ".nan";
      case "Infinity" -> ".inf";
      case "-Infinity" -> "-.inf";
      // YAML 1.1 knows no fraction without a point.
      default -> text.contains(".") ? text : text.replace("e-", ".e-");
    };
  }
}
