package dev.sluice.nodes.core.sequence;

import dev.sluice.api.Message;
import dev.sluice.api.node.Delivery;
import dev.sluice.api.node.NodeContext;
import java.util.List;

/** What the modes of {@link Batch} share. */
abstract class Batcher<G extends Sequence> extends Gathering<G> {
  Batcher(NodeContext node) {
    super(node);
  }

  abstract void take(Message message, Delivery delivery);

  void reset() {
    groups.resetAll();
  }

  @Override
  public final void receive(Message message, Delivery delivery) {
    if (Controls.has(message, Controls.RESET)) {
      reset();
      delivery.done();
    } else {
      take(message, delivery);
    }
  }

  /** Sends messages, or copies of them, as one sequence. All go into the run of one delivery. */
  static void sendSequence(List<Held> held, boolean copies, Delivery delivery) {
    Delivery carrier = delivery.hold();
    String id = Message.newId();
    Long count = (long) held.size();
    long index = 0;
    for (Held each : held) {
      Message part = copies ? each.message().copy() : each.message();
      Parts.in(part).set(Parts.ID, id).set(Parts.INDEX, index++).set(Parts.COUNT, count);
      carrier.send(0, part);
    }
    carrier.drop();
  }
}
