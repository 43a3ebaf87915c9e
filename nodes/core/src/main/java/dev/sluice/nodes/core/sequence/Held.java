package dev.sluice.nodes.core.sequence;

import dev.sluice.api.Message;
import dev.sluice.api.node.Delivery;

/** A message that a node keeps for later. */
record Held(Message message, Delivery delivery) {
  void finish() {
    delivery.finish(message);
  }
}
