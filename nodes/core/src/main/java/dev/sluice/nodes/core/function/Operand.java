package dev.sluice.nodes.core.function;

import dev.sluice.api.Message;
import dev.sluice.api.node.NodeContext;
import dev.sluice.api.value.Undefined;
import dev.sluice.expressions.nodered.JsNumbers;
import dev.sluice.expressions.nodered.NodeJsonata;
import dev.sluice.expressions.nodered.TypedValue;
import dev.sluice.expressions.nodered.UnsetReference;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a switch tests, or compares with.
 *
 * @param source null for the value that was tested in the message before
 */
record Operand(@Nullable TypedValue source) {
  static final Operand NONE = new Operand(new TypedValue.Constant(Undefined.VALUE));

  static Operand of(@Nullable String type, @Nullable Object value) {
    if (type == null || type.isEmpty()) {
      boolean numeric = value instanceof String && !JsNumbers.isNaN(value);
      return new Operand(TypedValue.of(numeric ? "num" : null, value));
    }
    return new Operand(type.equals("prev") ? null : TypedValue.of(type, value));
  }

  @Nullable Object evaluate(Message message, NodeContext node, @Nullable Object previous) {
    if (source instanceof TypedValue.Constant constant) {
      return constant.value();
    }
    if (source instanceof NodeJsonata expression) {
      return expression.evaluate(message.properties(), node, placeOf(message));
    }
    try {
      return source == null ? previous : source.evaluate(message, node);
    } catch (UnsetReference e) {
      return Undefined.VALUE;
    }
  }

  private static Map<String, ?> placeOf(Message message) {
    SequencePlace place = SequencePlace.of(message);
    return place == null ? Map.of() : Map.of("I", place.index(), "N", place.count());
  }

  boolean readsPayload() {
    return source != null && source.readsPayload();
  }
}
