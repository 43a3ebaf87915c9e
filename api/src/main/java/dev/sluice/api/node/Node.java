package dev.sluice.api.node;

/** A node that needs more than a {@link Step}: state, several outputs, or nested steps. */
public interface Node {
  /** Called once each time the flow starts. */
  Receiver start();
}
