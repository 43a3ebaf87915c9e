package dev.sluice.nodes.core.function;

import dev.sluice.api.Message;
import dev.sluice.api.value.Undefined;
import dev.sluice.api.value.Values;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A message's {@code parts}, which can be changed through it. What they lack is undefined. */
record SequencePlace(Map<String, Object> parts) {
  /** Null for a message that is in no sequence. */
  static @Nullable SequencePlace of(Message message) {
    return message.get("parts") instanceof Map<?, ?> parts
        ? new SequencePlace(Values.object(parts))
        : null;
  }

  Object id() {
    return field("id");
  }

  Object index() {
    return field("index");
  }

  Object count() {
    return field("count");
  }

  boolean isIdentified() {
    return id() != Undefined.VALUE && index() != Undefined.VALUE;
  }

  void setCount(long count) {
    parts.put("count", count);
  }

  void moveTo(String id, long index, long count) {
    parts.put("id", id);
    parts.put("index", index);
    setCount(count);
  }

  private Object field(String name) {
    return Objects.requireNonNullElse(parts.get(name), Undefined.VALUE);
  }
}
