package dev.sluice.nodes.core.common;

import dev.sluice.api.Message;
import dev.sluice.api.node.NodeContext;
import dev.sluice.expressions.nodered.JavaScript;
import dev.sluice.expressions.nodered.TypedValue;
import dev.sluice.nodes.core.common.Debug.StatusType;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The status of a debug node. */
final class DebugBadge {
  private static final int MAX_LENGTH = 32;
  private static final Duration COUNTER_PAUSE = Duration.ofMillis(100);

  private final StatusType type;
  private final TypedValue source;
  private final NodeContext node;
  private @Nullable Badge shown;
  private long count;
  private boolean pausing;

  private record Badge(String fill, String shape, Object text) {
    Badge(@Nullable Object fill, @Nullable Object shape, @Nullable Object text, String usualShape) {
      this(or(fill, "grey"), or(shape, usualShape), Inspection.of(or(text, ""), MAX_LENGTH));
    }

    private static String or(@Nullable Object value, String usual) {
      return JavaScript.isTruthy(value) ? JavaScript.toText(value) : usual;
    }
  }

  DebugBadge(StatusType type, TypedValue source, NodeContext node) {
    this.type = type;
    this.source = source;
    this.node = node;
    if (type == StatusType.COUNTER) {
      show(counter());
    }
  }

  boolean readsPayload() {
    return type != StatusType.COUNTER && source.readsPayload();
  }

  void update(Message message) {
    if (type != StatusType.COUNTER) {
      show(badgeFor(message));
      return;
    }
    count++;
    if (!pausing) {
      showCount();
    }
  }

  private void showCount() {
    pausing = show(counter());
    if (pausing) {
      node.after(COUNTER_PAUSE, this::showCount);
    }
  }

  private Badge counter() {
    return new Badge("blue", "ring", count);
  }

  private Badge badgeFor(Message message) {
    if (type == StatusType.AUTO && message.get("status") instanceof Map<?, ?> status) {
      return new Badge(status.get("fill"), status.get("shape"), status.get("text"), "ring");
    }
    if (type == StatusType.AUTO && message.get("error") instanceof Map<?, ?> error) {
      return new Badge("red", null, error.get("message"), "dot");
    }
    Object value = Debugger.valueOf(source, message, node);
    if (value instanceof Map<?, ?> given
        && Stream.of("fill", "shape", "text").map(given::get).allMatch(JavaScript::isTruthy)) {
      return new Badge(given.get("fill"), given.get("shape"), given.get("text"), "dot");
    }
    return new Badge("grey", "dot", Inspection.of(value, MAX_LENGTH));
  }

  /** Returns whether that was a change. */
  private boolean show(Badge badge) {
    if (badge.equals(shown)) {
      return false;
    }
    shown = badge;
    Map<String, Object> status = new LinkedHashMap<>();
    status.put("fill", badge.fill);
    status.put("shape", badge.shape);
    status.put("text", badge.text);
    node.status(status);
    return true;
  }
}
