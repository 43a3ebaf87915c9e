package dev.sluice.nodes.core.sequence;

import dev.sluice.api.FlowException;
import dev.sluice.api.option.OptionException;
import dev.sluice.api.value.Json;
import dev.sluice.api.value.Undefined;
import dev.sluice.api.value.Values;
import dev.sluice.expressions.nodered.JavaScript;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;

/**
 * What stands between the parts of a text or a Buffer.
 *
 * @param written as {@code msg.parts.ch} gives it: text, or an array of bytes
 */
record Separator(Object written) {
  private static final Map<String, String> ESCAPES =
      Map.of("\\n", "\n", "\\r", "\r", "\\t", "\t", "\\e", "e", "\\f", "\f", "\\0", "\0");

  /** Text in which {@code \n} and the like stand for control characters. */
  static Separator ofText(String escaped) {
    String text = escaped;
    for (Map.Entry<String, String> escape : ESCAPES.entrySet()) {
      text = text.replace(escape.getKey(), escape.getValue());
    }
    return new Separator(text);
  }

  /** An array of bytes, which the editor writes as JSON text. */
  static Separator ofBytes(String option, Object value) {
    try {
      Object array =
          value instanceof String json ? Json.parse(json.isEmpty() ? "[]" : json) : value;
      if (array instanceof List<?> bytes) {
        return new Separator(bytes);
      }
    } catch (FlowException notJson) {
      throw notBytes(option, value);
    }
    throw notBytes(option, value);
  }

  private static OptionException notBytes(String option, Object value) {
    return new OptionException(
        option, Values.describe(value) + " is not an array of bytes. Write one such as [13, 10].");
  }

  static Separator of(Parts parts) {
    Object written = parts.get(Parts.SEPARATOR);
    return new Separator(written == null || written == Undefined.VALUE ? "" : written);
  }

  byte[] bytes() {
    return JavaScript.toBytes(written);
  }

  String text() {
    return written instanceof List<?>
        ? new String(bytes(), StandardCharsets.UTF_8)
        : JavaScript.toText(written);
  }
}
