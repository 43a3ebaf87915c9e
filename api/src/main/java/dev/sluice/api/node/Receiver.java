package dev.sluice.api.node;

import dev.sluice.api.Message;

/**
 * A started node. It is called on its flow file's serial executor, so it needs no locks and must
 * not block.
 */
public interface Receiver {
  /** Takes a message. The delivery must be ended once, now or later; throwing fails it. */
  void receive(Message message, Delivery delivery);
}
