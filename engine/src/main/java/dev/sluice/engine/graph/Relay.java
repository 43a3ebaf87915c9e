package dev.sluice.engine.graph;

import dev.sluice.api.Message;
import dev.sluice.api.Scope;
import dev.sluice.api.node.Step;

/** Passes each message on: a disabled step of a YAML flow. */
record Relay() implements Step {
  @Override
  public Message apply(Message input, Scope scope) {
    return input;
  }
}
