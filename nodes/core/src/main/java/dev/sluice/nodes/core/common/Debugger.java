package dev.sluice.nodes.core.common;

import dev.sluice.api.LogLevel;
import dev.sluice.api.Message;
import dev.sluice.api.node.Delivery;
import dev.sluice.api.node.NodeContext;
import dev.sluice.api.node.Receiver;
import dev.sluice.api.rows.Rows;
import dev.sluice.api.value.Undefined;
import dev.sluice.expressions.nodered.PropertyPath;
import dev.sluice.expressions.nodered.TypedValue;
import dev.sluice.expressions.nodered.UnsetReference;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A started debug node. */
record Debugger(
    TypedValue shown, @Nullable LimitedLog log, @Nullable DebugBadge badge, NodeContext node)
    implements Receiver {
  private static final int MAX_LENGTH = 1000;
  private static final int MAX_ROWS = 10;
  private static final PropertyPath STATUS_SOURCE = PropertyPath.of("status.source.id");

  @Override
  public void receive(Message message, Delivery delivery) {
    if (node.info().id().equals(STATUS_SOURCE.get(message))) {
      // Showing its own status would set that again, without end.
      delivery.done();
    } else if (message.payload() instanceof Rows rows && readsPayload()) {
      delivery.blocking(() -> rows.peek(MAX_ROWS + 1), first -> showRows(first, message, delivery));
    } else {
      show(message, "", delivery);
    }
  }

  private boolean readsPayload() {
    return (log != null && shown.readsPayload()) || (badge != null && badge.readsPayload());
  }

  private void showRows(List<Object> first, Message message, Delivery delivery) {
    boolean more = first.size() > MAX_ROWS;
    Message sample = new Message(new LinkedHashMap<>(message.properties()));
    sample.setPayload(more ? first.subList(0, MAX_ROWS) : first);
    show(sample, more ? " (from the first " + MAX_ROWS + " rows)" : "", delivery);
  }

  private void show(Message message, String remark, Delivery delivery) {
    if (badge != null) {
      badge.update(message);
    }
    if (log != null && log.admitsLine()) {
      delivery.log(
          LogLevel.INFO, Inspection.of(valueOf(shown, message, node), MAX_LENGTH) + remark);
    }
    delivery.done();
  }

  static @Nullable Object valueOf(TypedValue source, Message message, NodeContext node) {
    try {
      return source.evaluate(message, node);
    } catch (UnsetReference e) {
      return Undefined.VALUE;
    }
  }

  @Override
  public void stop(boolean removed) {
    if (log != null) {
      log.reportLeftOut();
    }
    if (badge != null) {
      node.status(Map.of());
    }
  }
}
