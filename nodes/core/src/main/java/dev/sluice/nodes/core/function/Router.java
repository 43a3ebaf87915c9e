package dev.sluice.nodes.core.function;

import dev.sluice.api.Message;
import dev.sluice.api.node.Delivery;
import dev.sluice.api.node.NodeContext;
import dev.sluice.api.node.Receiver;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A started switch. It tells no {@code complete} node, as in Node-RED. */
final class Router implements Receiver {
  /** Takes a message for an output. */
  interface Outputs {
    void send(int output, Message message);
  }

  private final NodeContext node;
  private final Operand property;
  private final Criterion[] criteria;
  private final boolean checksAll;
  private final boolean[] met;
  private @Nullable Object previous;

  Router(Switch options, NodeContext node) {
    this.node = node;
    criteria = options.rules().stream().map(SwitchRule::compile).toArray(Criterion[]::new);
    boolean tested = Stream.of(criteria).anyMatch(Criterion::testsProperty);
    property = tested ? Operand.of(options.propertyType(), options.property()) : Operand.NONE;
    checksAll = options.checkall();
    met = new boolean[criteria.length];
  }

  @Override
  public boolean needsArray() {
    return property.readsPayload() || Stream.of(criteria).anyMatch(Criterion::readsPayload);
  }

  @Override
  public void receive(Message message, Delivery delivery) {
    route(message, delivery::send);
    delivery.drop();
  }

  /** The first output gets the message and the others copies. If a rule fails, none gets any. */
  void route(Message message, Outputs outputs) {
    int tried = test(message);
    boolean first = true;
    for (int output = 0; output < tried; output++) {
      if (met[output]) {
        outputs.send(output, first ? message : message.copy());
        first = false;
      }
    }
  }

  /** Notes which rules are met, and returns how many it tried. */
  private int test(Message message) {
    Object tested = property.evaluate(message, node, previous);
    boolean matched = false;
    int tried = 0;
    while (tried < criteria.length && (checksAll || !matched)) {
      Criterion criterion = criteria[tried];
      boolean isMet =
          criterion.isElse() ? !matched : criterion.isMet(tested, previous, message, node);
      // An "otherwise" closes its group of rules, so that a later one looks back no further.
      matched = isMet || (matched && !criterion.isElse());
      met[tried++] = isMet;
    }
    previous = tested;
    return tried;
  }
}
