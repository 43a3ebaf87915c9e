package dev.sluice.nodes.control;

import dev.sluice.api.FlowException;
import dev.sluice.api.Message;
import dev.sluice.api.node.Delivery;
import dev.sluice.api.node.Nesting;
import dev.sluice.api.node.Outcome;
import dev.sluice.api.option.Body;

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

  /** Runs {@code onError} steps on a message that tells of the error, and ends as they do. */
  static void handle(FlowException error, Body onError, Message carrier, Delivery delivery) {
    carrier.setPayload(Outcome.errorPayload(error, delivery));
    delivery.enter(onError, Nesting.JOINED, carrier, outcome -> passOn(outcome, delivery));
  }
}
