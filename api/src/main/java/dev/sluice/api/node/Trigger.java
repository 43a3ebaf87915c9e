package dev.sluice.api.node;

/** A node that has no input in a flow, and so starts a new chain of steps. */
public interface Trigger extends Node {
  /** Whether {@code sluice run} gives it one message, in a flow that has no other entry. */
  default boolean firesOnRun() {
    return false;
  }
}
