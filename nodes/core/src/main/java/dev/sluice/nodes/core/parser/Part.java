package dev.sluice.nodes.core.parser;

import dev.sluice.api.Message;
import dev.sluice.api.value.Fields;
import dev.sluice.api.value.Values;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A message's place in a sequence, from {@code msg.parts}.
 *
 * @param count negative while it is unknown
 */
record Part(String id, long index, long count) {
  static final String KEY = "parts";

  static @Nullable Part of(Message message) {
    if (!(message.get(KEY) instanceof Map<?, ?> parts)) {
      return null;
    }
    return new Part(
        Values.text(parts.get("id")),
        parts.get("index") instanceof Number index ? index.longValue() : 0,
        parts.get("count") instanceof Number count && count.doubleValue() >= 0
            ? count.longValue()
            : -1);
  }

  /** The value of {@code msg.parts} for one of the messages made from a source. */
  static Map<String, Object> describe(Message source, int index, int count) {
    Map<String, Object> parts = new Fields();
    parts.put("id", source.get(Message.ID));
    parts.put("index", (long) index);
    parts.put("count", (long) count);
    return parts;
  }

  boolean isLast() {
    return count >= 0 && index + 1 >= count;
  }
}
