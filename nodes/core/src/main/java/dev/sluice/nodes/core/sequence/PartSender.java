package dev.sluice.nodes.core.sequence;

import dev.sluice.api.Message;
import dev.sluice.api.node.Delivery;
import dev.sluice.expressions.nodered.PropertyPath;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Sends the parts of one message, as fast as its run has room for them. */
final class PartSender {
  /** Up to this many parts leave together, and so in the same order as in Node-RED. */
  private static final int CHUNK = 1024;

  private final Delivery delivery;
  private final PropertyPath property;
  private final Message template;

  /** Fills in what sets one part apart from the others. */
  interface Filler {
    void fill(Message part, int position);
  }

  /** Notes the message as it is now, without the value that is being split. */
  PartSender(Message message, PropertyPath property, Delivery delivery) {
    this.delivery = delivery;
    this.property = property;
    Object whole = property.get(message);
    property.set(message, null);
    template = message.copy();
    property.set(message, whole);
  }

  /** Gives a part its value and its index, and returns its {@code msg.parts}. */
  Parts place(Message part, @Nullable Object value, long index) {
    property.set(part, value);
    return Objects.requireNonNull(Parts.of(part)).set(Parts.INDEX, index);
  }

  /** Call it when there is room. It sends the first chunk at once. */
  void send(int count, Filler filler, Runnable then) {
    sendFrom(0, count, filler, then);
  }

  private void sendFrom(int first, int count, Filler filler, Runnable then) {
    int end = first + Math.min(CHUNK, count - first);
    for (int position = first; position < end; position++) {
      Message part = template.copy();
      filler.fill(part, position);
      delivery.send(0, part);
    }
    if (end < count) {
      delivery.whenRoom(() -> sendFrom(end, count, filler, then));
    } else {
      then.run();
    }
  }
}
