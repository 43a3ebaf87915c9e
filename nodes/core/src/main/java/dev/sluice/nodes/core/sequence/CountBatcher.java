package dev.sluice.nodes.core.sequence;

import dev.sluice.api.Message;
import dev.sluice.api.node.Delivery;
import dev.sluice.api.node.NodeContext;
import java.util.List;

/** Makes sequences of a fixed number of messages. */
final class CountBatcher extends Batcher<CountBatcher.Window> {
  private final Batch options;

  CountBatcher(Batch options, NodeContext node) {
    super(node);
    this.options = options;
  }

  @Override
  void take(Message message, Delivery delivery) {
    Window window = groups.open(delivery.lane(), Window::new);
    window.add(message, delivery);
    window.hasUnsent = true;
    if (window.size() >= options.count() || endsSequence(message)) {
      window.send(options.overlap());
    }
    // This does nothing if the message has left.
    delivery.parkForMore(window);
  }

  private boolean endsSequence(Message message) {
    Parts parts = options.honourParts() ? Parts.of(message) : null;
    return parts != null && parts.count() > 0 && parts.index() + 1 == parts.count();
  }

  final class Window extends Sequence {
    private boolean hasUnsent;

    Window(Object lane) {
      super(groups, lane);
    }

    /** Sends the messages, of which the last few stay for the next sequence. */
    void send(int staying) {
      if (hasUnsent) {
        sendSequence(held(), options.overlap() > 0, latest().delivery());
      }
      hasUnsent = false;
      List<Held> leaving = held().subList(0, Math.max(size() - staying, 0));
      leaving.forEach(each -> each.delivery().done());
      leaving.clear();
      resize(held().size());
      if (size() == 0) {
        close();
      }
    }

    @Override
    public boolean sendLeftovers() {
      send(0);
      return true;
    }
  }
}
