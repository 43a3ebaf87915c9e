package dev.sluice.nodes.core.sequence;

import dev.sluice.api.FlowException;
import dev.sluice.api.Message;
import dev.sluice.api.node.Delivery;
import dev.sluice.api.node.NodeContext;
import dev.sluice.api.node.Receiver;
import dev.sluice.api.rows.Rows;
import dev.sluice.api.value.Undefined;
import dev.sluice.api.value.Values;
import dev.sluice.expressions.nodered.JavaScript;
import dev.sluice.expressions.nodered.PropertyPath;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A started {@link Split}. */
final class Splitter implements Receiver {
  private final Split options;
  private final PropertyPath property;
  private final TextSplitter texts;

  Splitter(Split options, NodeContext context) {
    this.options = options;
    this.property = options.property();
    this.texts = new TextSplitter(options, context);
  }

  @Override
  public boolean needsArray() {
    return property.entersPayload();
  }

  @Override
  public void receive(Message message, Delivery delivery) {
    Object whole = property.get(message);
    if (whole == null) {
      throw new FlowException("Cannot split msg." + property + ", as it is null.");
    }
    if (whole == Undefined.VALUE) {
      delivery.done();
      return;
    }
    message.properties().remove(Message.ID);
    Parts parts = Parts.push(message);
    if (!property.isPayload()) {
      parts.set(Parts.PROPERTY, property.toString());
    }
    delivery.whenRoom(() -> split(whole, message, parts, delivery));
  }

  private void split(Object whole, Message message, Parts parts, Delivery delivery) {
    if (whole instanceof List<?> array) {
      splitArray(array, message, parts, delivery);
    } else if (whole instanceof String || whole instanceof byte[]) {
      texts.split(whole, message, parts, delivery);
    } else if (whole instanceof Map<?, ?> object) {
      splitObject(Values.object(object), message, parts, delivery);
    } else if (whole instanceof Rows rows) {
      parts.set(Parts.TYPE, "array").set(Parts.LENGTH, (long) options.arraySplt());
      PartSender sender = new PartSender(message, property, delivery);
      // Complete nodes get the message, and the rows will have been read by then.
      property.set(message, null);
      new RowSplitter(rows, options.arraySplt(), sender, delivery).start();
    } else {
      delivery.done();
    }
  }

  /** Elements are copied, since the array may also be in a context or in {@code msg.req}. */
  private void splitArray(List<?> whole, Message message, Parts parts, Delivery delivery) {
    List<?> array = new ArrayList<>(whole);
    int length = options.arraySplt();
    int count = array.isEmpty() ? 0 : (array.size() - 1) / length + 1;
    parts.set(Parts.TYPE, "array").set(Parts.COUNT, (long) count).set(Parts.LENGTH, (long) length);
    PartSender sender = new PartSender(message, property, delivery);
    sender.send(
        count,
        (part, index) -> sender.place(part, Values.copy(slice(array, index, length)), index),
        delivery::done);
  }

  private static @Nullable Object slice(List<?> array, int index, int length) {
    int start = index * length;
    return length == 1
        ? array.get(index)
        : array.subList(start, start + Math.min(length, array.size() - start));
  }

  private void splitObject(
      Map<String, Object> whole, Message message, Parts parts, Delivery delivery) {
    Map<String, Object> object = JavaScript.inKeyOrder(whole);
    List<String> keys = new ArrayList<>(object.keySet());
    List<Object> values = new ArrayList<>(object.values());
    parts.set(Parts.TYPE, "object").set(Parts.KEY, null).set(Parts.INDEX, null);
    parts.set(Parts.COUNT, (long) keys.size());
    PartSender sender = new PartSender(message, property, delivery);
    PropertyPath keyProperty = options.addname();
    PartSender.Filler filler =
        (part, index) -> {
          sender.place(part, Values.copy(values.get(index)), index).set(Parts.KEY, keys.get(index));
          if (keyProperty != null) {
            keyProperty.set(part, keys.get(index));
          }
        };
    sender.send(
        keys.size(),
        filler,
        () -> {
          // Complete nodes see the last part.
          if (!keys.isEmpty()) {
            filler.fill(message, keys.size() - 1);
          }
          delivery.done();
        });
  }

  @Override
  public void stop(boolean removed) {
    texts.stop();
  }
}
