package dev.sluice.nodes.control;

import dev.sluice.api.FlowException;
import dev.sluice.api.Scope;
import dev.sluice.api.node.Delivery;
import dev.sluice.api.node.Outcome;
import java.util.LinkedHashMap;
import java.util.Map;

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

  /** What {@code onError} steps receive. */
  static Map<String, Object> errorPayload(FlowException error, Scope scope) {
    String code = error.code();
    Map<String, Object> payload = new LinkedHashMap<>();
    payload.put("timestamp", scope.clock().millis());
    payload.put("error", error.reason());
    payload.put(
        "code", code != null && code.matches("[1-9]\\d{0,8}") ? (Object) Long.valueOf(code) : code);
    return payload;
  }
}
