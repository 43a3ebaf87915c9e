package dev.sluice.api.node;

/** A node that needs more than a {@link Step}: state, timers, several outputs, or nested steps. */
public interface Node {
  /** Stands for a number of outputs that only the wires decide. */
  int ANY_OUTPUTS = Integer.MAX_VALUE;

  /**
   * Called on the flow file's serial executor each time the node starts.
   *
   * @throws FlowException to leave the node broken: the error is logged, and fails its messages
   */
  Receiver start(NodeContext context);

  /**
   * How many outputs it has, not counting nested steps. With none, its input goes on to the next
   * step of a YAML flow once the delivery is done.
   */
  default int outputs() {
    return 1;
  }
}
