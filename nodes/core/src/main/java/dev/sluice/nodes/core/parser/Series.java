package dev.sluice.nodes.core.parser;

import dev.sluice.api.Message;
import dev.sluice.api.node.Delivery;
import java.util.function.IntFunction;

/** Sends many messages, each made only when the run has room for it, and then ends the delivery. */
final class Series implements Runnable {
  private static final int BURST = 256;

  private final Delivery delivery;
  private final int count;
  private final IntFunction<Message> messages;
  private int sent;

  private Series(Delivery delivery, int count, IntFunction<Message> messages) {
    this.delivery = delivery;
    this.count = count;
    this.messages = messages;
  }

  static void send(Delivery delivery, int count, IntFunction<Message> messages) {
    delivery.whenRoom(new Series(delivery, count, messages));
  }

  @Override
  public void run() {
    for (int end = Math.min(count, sent + BURST); sent < end; sent++) {
      delivery.send(0, messages.apply(sent));
    }
    if (sent < count) {
      delivery.whenRoom(this);
    } else {
      delivery.done();
    }
  }
}
