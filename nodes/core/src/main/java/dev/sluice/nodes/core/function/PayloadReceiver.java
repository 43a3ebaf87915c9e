package dev.sluice.nodes.core.function;

import dev.sluice.api.Message;
import dev.sluice.api.node.Delivery;
import dev.sluice.api.node.Receiver;

/** A receiver that asks for rows as an array only if its options look at the payload. */
record PayloadReceiver(boolean needsArray, Receiver receiver) implements Receiver {
  @Override
  public void receive(Message message, Delivery delivery) {
    receiver.receive(message, delivery);
  }
}
