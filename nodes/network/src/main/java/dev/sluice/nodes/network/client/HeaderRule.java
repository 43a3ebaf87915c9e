package dev.sluice.nodes.network.client;

import dev.sluice.api.Message;
import dev.sluice.api.option.Option;
import dev.sluice.expressions.nodered.JavaScript;
import dev.sluice.expressions.nodered.PropertyPath;
import dev.sluice.nodes.network.http.HeaderList;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** One row of the editor's list of headers. */
record HeaderRule(
    @Option(
            value = "The header's name; or `other` or `msg`, to take it from `keyValue`.",
            orElse = "other")
        String keyType,
    @Option(value = "The name, or the property of the message that holds it.", orElse = "''")
        String keyValue,
    @Option(
            value = "The header's value; or `other` or `msg`, to take it from `valueValue`.",
            orElse = "other")
        String valueType,
    @Option(value = "The value, or the property of the message that holds it.", orElse = "''")
        String valueValue) {

  /** Returns what adds the header for a message. An empty value removes it. */
  BiConsumer<Message, HeaderList> compile() {
    Function<Message, Object> name = source(keyType, keyValue);
    Function<Message, Object> value = source(valueType, valueValue);
    return (message, headers) -> {
      Object key = name.apply(message);
      if (JavaScript.isTruthy(key)) {
        Object given = value.apply(message);
        headers.put(JavaScript.toText(key), JavaScript.isTruthy(given) ? given : null);
      }
    };
  }

  private static Function<Message, Object> source(String type, String value) {
    if (type.equals("msg") && !value.isEmpty()) {
      return PropertyPath.of(value)::get;
    }
    String constant = type.equals("other") || type.equals("msg") ? value : type;
    return message -> constant;
  }
}
