package dev.sluice.nodes.core.sequence;

import dev.sluice.api.Message;
import dev.sluice.api.node.Delivery;
import dev.sluice.api.node.NodeContext;
import dev.sluice.api.node.Receiver;
import dev.sluice.expressions.nodered.JsNumbers;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Keeps the latest message of each topic, and at each beat sends the oldest topic's, or all. */
final class TopicQueue implements Receiver {
  private static final String TOPIC = "topic";

  private final Delay options;
  private final NodeContext node;
  private final Map<Object, Held> queue = new LinkedHashMap<>();
  private final Pace pace;

  TopicQueue(Delay options, NodeContext node) {
    this.options = options;
    this.node = node;
    long perBeat = options.pauseType() == Delay.PauseType.QUEUE ? 1 : Long.MAX_VALUE;
    this.pace =
        new Pace(node, options.spacing(), () -> take(perBeat).forEach(Held::finish), queue::size);
    pace.restart();
  }

  @Override
  public void receive(Message message, Delivery delivery) {
    pace.setSpacing(options.spacingFor(message, pace.spacing()));
    if (!Controls.has(message, TOPIC)) {
      message.set(TOPIC, "_none_");
    }
    boolean flushes = Controls.has(message, Controls.FLUSH);
    boolean resets = Controls.has(message, Controls.RESET);
    if (!flushes && !resets) {
      Backlog.requireRoom(queue.size());
      admit(message, delivery);
      return;
    }
    if (flushes) {
      admitAndFlush(message, delivery);
    }
    if (resets) {
      take(queue.size()).forEach(held -> held.delivery().done());
      pace.setSpacing(options.spacing());
      node.status(Map.of("text", "reset"));
    }
    delivery.done();
  }

  private void admit(Message message, Delivery delivery) {
    Held replaced = queue.put(keyOf(message.get(TOPIC)), new Held(message, delivery));
    if (replaced == null) {
      pace.showLengthSoon();
    } else {
      options.turnAway(replaced.message(), replaced.delivery());
    }
    delivery.park();
  }

  /** Like JavaScript's {@code ===}: numbers by their value, and no two objects are the same. */
  private static @Nullable Object keyOf(@Nullable Object topic) {
    if (topic instanceof Number number) {
      return List.of(JsNumbers.toText(number));
    }
    return topic instanceof Map || topic instanceof List ? new Object() : topic;
  }

  private void admitAndFlush(Message message, Delivery delivery) {
    long count = Controls.flushCount(message);
    message.properties().remove(Controls.FLUSH);
    message.properties().remove(Controls.RESET);
    if (Controls.hasMoreThan(message, TOPIC)) {
      admit(message, delivery.hold());
    }
    take(count).forEach(Held::finish);
    node.status(Map.of());
  }

  private List<Held> take(long count) {
    List<Held> oldest = new ArrayList<>();
    Iterator<Held> waiting = queue.values().iterator();
    while (oldest.size() < count && waiting.hasNext()) {
      oldest.add(waiting.next());
      waiting.remove();
    }
    return oldest;
  }

  @Override
  public void stop(boolean removed) {
    Backlog.logDropped(node, queue.size());
    take(queue.size()).forEach(held -> held.delivery().drop());
  }
}
