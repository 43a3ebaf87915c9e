package dev.sluice.nodes.core.sequence;

import dev.sluice.api.FlowException;
import dev.sluice.api.Message;
import dev.sluice.api.node.Delivery;
import dev.sluice.expressions.nodered.PropertyPath;
import org.jspecify.annotations.Nullable;

/** Messages on their way to being one. Only their values are kept, and their latest properties. */
class Joining extends Groups.Group {
  final Assembly assembly;
  final PropertyPath property;
  final Waiting waiting = new Waiting(this);
  final Message merged = new Message();
  private long expected;

  Joining(Groups<?> owner, Object key, Assembly assembly, PropertyPath property, long expected) {
    super(owner, key);
    this.assembly = assembly;
    this.property = property;
    this.expected = expected;
  }

  /** Takes note of a message whose value is in the assembly, and sends if it was the last. */
  final void arrived(Message message, @Nullable Parts parts, Delivery delivery) {
    merged.properties().putAll(message.properties());
    if (expected == 0 && parts != null) {
      expected = parts.count();
    }
    if ((expected > 0 && assembly.count() >= expected)
        || Controls.has(message, Controls.COMPLETE)) {
      send(delivery);
      delivery.done();
    } else {
      resize(size() + 1);
      waiting.add(delivery);
    }
  }

  /** Sends the result in a delivery's run. Those that waited are then done. */
  void send(Delivery carrier) {
    close();
    sendAs(merged, assembly.value(), carrier);
  }

  final void sendAs(Message result, @Nullable Object value, Delivery carrier) {
    property.set(result, value);
    Parts.pop(result);
    result.properties().remove(Controls.COMPLETE);
    carrier.send(0, result);
    waiting.done();
  }

  @Override
  final long expected() {
    return expected;
  }

  @Override
  final void report(FlowException error) {
    if (size() > 0) {
      waiting.latest().report(error, merged);
    }
  }

  @Override
  final void end(boolean completed) {
    if (completed) {
      waiting.done();
    } else {
      waiting.drop();
    }
  }
}
