package dev.sluice.nodes.core.sequence;

import dev.sluice.api.Message;
import dev.sluice.api.node.Delivery;
import dev.sluice.api.node.NodeContext;
import dev.sluice.api.node.Receiver;
import java.util.ArrayDeque;
import java.util.Deque;

/** Spaces messages evenly. Those that come too early wait in a queue. */
final class RateQueue implements Receiver {
  private final Delay options;
  private final NodeContext node;
  private final Deque<Held> queue = new ArrayDeque<>();
  private final Pace pace;

  RateQueue(Delay options, NodeContext node) {
    this.options = options;
    this.node = node;
    this.pace = new Pace(node, options.spacing(), this::sendNext, queue::size);
  }

  @Override
  public void receive(Message message, Delivery delivery) {
    boolean flushes = Controls.has(message, Controls.FLUSH);
    boolean resets = Controls.has(message, Controls.RESET);
    if (!flushes && !resets) {
      Backlog.requireRoom(queue.size());
      admit(message, delivery);
      return;
    }
    if (flushes) {
      admitAndFlush(message, delivery);
    } else {
      pace.stop();
    }
    if (resets) {
      dropAll();
      pace.setSpacing(options.spacing());
      node.status(Badges.EMPTIED);
    }
    delivery.done();
  }

  private void admit(Message message, Delivery delivery) {
    pace.setSpacing(options.spacingFor(message, pace.spacing()));
    if (pace.isRunning()) {
      if (Boolean.TRUE.equals(message.get("toFront"))) {
        queue.addFirst(new Held(message, delivery));
      } else {
        queue.addLast(new Held(message, delivery));
      }
      delivery.parkInLine();
    } else {
      pace.restart();
      delivery.finish(message);
    }
    pace.showLengthSoon();
  }

  private void admitAndFlush(Message message, Delivery delivery) {
    if (Controls.hasMoreThan(message, Controls.FLUSH, Controls.RESET)) {
      Message content = message.copy();
      content.properties().remove(Controls.FLUSH);
      content.properties().remove(Controls.RESET);
      admit(content, delivery.hold());
    }
    long count = Math.min(Controls.flushCount(message), queue.size());
    for (long i = 0; i < count; i++) {
      queue.remove().finish();
    }
    if (count == 0 && queue.isEmpty()) {
      pace.stop();
    } else {
      pace.restart();
    }
    node.status(Badges.waiting(queue.size()));
  }

  private void sendNext() {
    while (!queue.isEmpty() && queue.element().delivery().isCutOff()) {
      queue.remove().delivery().drop();
    }
    if (queue.isEmpty()) {
      pace.stop();
    } else {
      queue.remove().finish();
    }
  }

  private void dropAll() {
    queue.forEach(held -> held.delivery().drop());
    queue.clear();
  }

  @Override
  public void stop(boolean removed) {
    Backlog.logDropped(node, queue.size());
    dropAll();
  }
}
