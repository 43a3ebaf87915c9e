package dev.sluice.nodes.control;

import dev.sluice.api.node.Delivery;
import dev.sluice.api.node.Outcome;

/** What nodes with nested steps do with a scope's outcome. */
final class Outcomes {
  private Outcomes() {}

  /** Ends a delivery the way its nested scope ended. */
  static void passOn(Outcome outcome, Delivery delivery) {
    if (outcome.error() != null) {
      delivery.fail(outcome.error());
    } else if (outcome.result() != null) {
      delivery.finish(outcome.result());
    } else {
      delivery.done();
    }
  }
}
