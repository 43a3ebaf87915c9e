package dev.sluice.nodes.core.sequence;

import dev.sluice.api.Message;
import dev.sluice.api.node.Delivery;
import dev.sluice.api.node.NodeContext;
import dev.sluice.api.node.Receiver;
import dev.sluice.api.node.Timer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;

/** Sends each message after a time of its own. */
final class Postponer implements Receiver {
  private final Delay options;
  private final NodeContext node;
  private final double fixedMillis;
  private final boolean showsCount;

  /** In the order of their arrival. */
  private final Map<Held, Timer> waiting = new LinkedHashMap<>();

  Postponer(Delay options, NodeContext node) {
    this.options = options;
    this.node = node;
    this.fixedMillis = options.timeout() * options.timeoutUnits().millis();
    this.showsCount =
        switch (options.pauseType()) {
          case DELAYV -> true;
          case RANDOM -> fixedMillis >= 1000;
          default -> fixedMillis > 1000;
        };
  }

  @Override
  public void receive(Message message, Delivery delivery) {
    if (Controls.has(message, Controls.RESET)) {
      takeAll().forEach(held -> held.delivery().done());
      node.status(Badges.EMPTIED);
      delivery.done();
    } else if (Controls.has(message, Controls.FLUSH)) {
      if (Controls.hasMoreThan(message, Controls.FLUSH)) {
        postpone(message, delivery.hold());
      }
      flush(Controls.flushCount(message));
      node.status(Badges.waiting(waiting.size()));
      delivery.done();
    } else {
      Backlog.requireRoom(waiting.size());
      postpone(message, delivery);
      showCount();
    }
  }

  private void postpone(Message message, Delivery delivery) {
    Held held = new Held(message, delivery);
    Runnable due =
        () -> {
          waiting.remove(held);
          held.finish();
          showCount();
        };
    waiting.put(held, node.after(Controls.duration(millisFor(message)), due));
    delivery.park();
  }

  private double millisFor(Message message) {
    return switch (options.pauseType()) {
      case DELAYV -> Controls.millis(message, "delay", fixedMillis);
      case RANDOM -> {
        double range = options.randomLast() - options.randomFirst();
        double wait = options.randomFirst() + range * ThreadLocalRandom.current().nextDouble();
        yield wait * options.randomUnits().millis();
      }
      default -> fixedMillis;
    };
  }

  private void flush(long count) {
    take(count).forEach(Held::finish);
  }

  private List<Held> takeAll() {
    return take(waiting.size());
  }

  private List<Held> take(long count) {
    List<Held> oldest = waiting.keySet().stream().limit(count).toList();
    oldest.forEach(held -> Objects.requireNonNull(waiting.remove(held)).cancel());
    return oldest;
  }

  private void showCount() {
    if (showsCount) {
      node.status(Badges.waiting(waiting.size()));
    }
  }

  @Override
  public void stop(boolean removed) {
    Backlog.logDropped(node, waiting.size());
    takeAll().forEach(held -> held.delivery().drop());
  }
}
