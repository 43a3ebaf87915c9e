package dev.sluice.engine.graph;

import dev.sluice.api.FlowException;
import dev.sluice.api.Message;
import dev.sluice.api.Scope;
import dev.sluice.api.node.Step;

/**
 * Stands for a node whose options are at fault, so that the rest of its tab can run, as in
 * Node-RED.
 */
record Broken(String reason) implements Step {
  @Override
  public Message apply(Message input, Scope scope) {
    throw new FlowException(reason);
  }
}
