package dev.sluice.nodes.core.sequence;

import dev.sluice.api.Message;
import dev.sluice.api.node.Delivery;
import dev.sluice.api.node.NodeContext;
import dev.sluice.api.node.Receiver;
import dev.sluice.api.node.Timer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;

/** Passes a number of messages in any one period, and turns the others away. */
final class BurstFilter implements Receiver {
  private static final Map<String, Object> OPEN = Badges.of("green", "ring", "");
  private static final Map<String, Object> SHUT = Badges.of("red", "dot", "");

  private final Delay options;
  private final NodeContext node;

  /** One for each message that has passed within a period from now, oldest first. */
  private final Deque<Timer> recent = new ArrayDeque<>();

  BurstFilter(Delay options, NodeContext node) {
    this.options = options;
    this.node = node;
    node.status(OPEN);
  }

  @Override
  public void receive(Message message, Delivery delivery) {
    if (Controls.has(message, Controls.RESET)) {
      recent.forEach(Timer::cancel);
      recent.clear();
      node.status(OPEN);
      delivery.done();
    } else if (isFull()) {
      node.status(SHUT);
      options.turnAway(message, delivery);
    } else {
      recent.add(node.after(Controls.duration(options.periodMillis()), this::forgetOldest));
      delivery.finish(message);
    }
  }

  private boolean isFull() {
    return recent.size() >= options.rate();
  }

  private void forgetOldest() {
    if (isFull()) {
      node.status(OPEN);
    }
    recent.remove();
  }
}
