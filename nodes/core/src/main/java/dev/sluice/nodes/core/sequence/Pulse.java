package dev.sluice.nodes.core.sequence;

import dev.sluice.api.Message;
import dev.sluice.api.node.NodeContext;
import dev.sluice.api.value.Values;
import dev.sluice.expressions.nodered.Mustache;
import dev.sluice.expressions.nodered.TypedValue;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One of the two things that a trigger node sends. */
record Pulse(String type, TypedValue payload) {
  /** Reads a typed input, whose empty text stands for a default. */
  static Pulse of(String type, Object written, String orElse) {
    String text = Values.text(written);
    Object value = text.isEmpty() ? orElse : written;
    TypedValue payload =
        switch (type) {
          case "nul", "pay", "payl" -> (message, node) -> message.payload();
          case "date" -> TypedValue.of(type, text.equals(orElse) ? "" : text);
          case "val" -> guessed(value);
          case "str", "" -> template(Values.text(value));
          default -> TypedValue.of(type, value);
        };
    return new Pulse(type, payload);
  }

  /** Old flows name no type. In YAML, a value that is no text stands for itself. */
  private static TypedValue guessed(Object value) {
    if (!(value instanceof String text)) {
      return TypedValue.of(null, value);
    }
    return Set.of("true", "false", "null").contains(text)
        ? TypedValue.of("json", text)
        : template(text);
  }

  private static TypedValue template(String text) {
    if (!text.contains("{{")) {
      return TypedValue.of("str", text);
    }
    Mustache template = Mustache.compile(text);
    return (message, node) -> template.render(message.properties());
  }

  boolean isSilent() {
    return type.equals("nul");
  }

  boolean keepsPayload() {
    return type.equals("pay");
  }

  boolean isLatestMessage() {
    return type.equals("payl");
  }

  boolean isTime() {
    return type.equals("date");
  }

  /** Whether the value is taken when it is sent, rather than when the wait begins. */
  boolean isLive() {
    return isTime() || type.equals("flow") || type.equals("global");
  }

  /** A copy that the caller owns. */
  @Nullable Object evaluate(Message message, NodeContext node) {
    return Values.copy(payload.evaluate(message, node));
  }
}
