package dev.sluice.nodes.core.sequence;

import dev.sluice.api.node.Delivery;
import dev.sluice.api.node.Gatherer;
import java.util.ArrayList;
import java.util.List;

/**
 * The deliveries of messages that wait for more and will end together. It keeps as few as it can.
 */
final class Waiting {
  private final Gatherer gatherer;
  private final List<Parked> parked = new ArrayList<>(1);

  private record Parked(Delivery delivery, boolean silent) {}

  Waiting(Gatherer gatherer) {
    this.gatherer = gatherer;
  }

  void add(Delivery delivery) {
    add(delivery, false);
  }

  /** Adds one that {@code complete} nodes are not to hear of. */
  void addSilent(Delivery delivery) {
    add(delivery, true);
  }

  private void add(Delivery delivery, boolean silent) {
    if (!parked.isEmpty() && latest().standsFor(delivery)) {
      delivery.drop();
    } else {
      parked.add(new Parked(delivery, silent));
      delivery.parkForMore(gatherer);
    }
  }

  /** A handle on the run of the message that came last. There must be one. */
  Delivery latest() {
    return parked.get(parked.size() - 1).delivery();
  }

  void done() {
    for (Parked each : parked) {
      if (each.silent()) {
        each.delivery().drop();
      } else {
        each.delivery().done();
      }
    }
    parked.clear();
  }

  void drop() {
    parked.forEach(each -> each.delivery().drop());
    parked.clear();
  }
}
