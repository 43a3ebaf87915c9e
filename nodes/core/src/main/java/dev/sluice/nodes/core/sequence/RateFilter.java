package dev.sluice.nodes.core.sequence;

import dev.sluice.api.Message;
import dev.sluice.api.node.Delivery;
import dev.sluice.api.node.NodeContext;
import dev.sluice.api.node.Receiver;
import java.util.OptionalLong;

/** Turns away each message that comes too soon after the last one that passed. */
final class RateFilter implements Receiver {
  private final Delay options;
  private final NodeContext node;
  private double spacing;
  private OptionalLong lastPassed = OptionalLong.empty();

  RateFilter(Delay options, NodeContext node) {
    this.options = options;
    this.node = node;
    this.spacing = options.spacing();
  }

  @Override
  public void receive(Message message, Delivery delivery) {
    if (Controls.has(message, Controls.RESET)) {
      lastPassed = Controls.has(message, Controls.FLUSH) ? lastPassed : OptionalLong.empty();
      spacing = options.spacing();
      node.status(Badges.EMPTIED);
      delivery.done();
      return;
    }
    spacing = options.spacingFor(message, spacing);
    long now = System.nanoTime();
    if (lastPassed.isEmpty() || now - lastPassed.getAsLong() > spacing * 1e6) {
      lastPassed = OptionalLong.of(now);
      delivery.finish(message);
    } else {
      options.turnAway(message, delivery);
    }
  }
}
