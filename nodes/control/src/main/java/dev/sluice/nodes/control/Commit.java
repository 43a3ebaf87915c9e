package dev.sluice.nodes.control;

import dev.sluice.api.node.Node;
import dev.sluice.api.node.NodeContext;
import dev.sluice.api.node.NodeType;
import dev.sluice.api.node.Receiver;

@NodeType(
    name = "commit",
    help =
        "Commits the run's work so far: databases, then written files. A later failure undoes only what follows. Passes the message on.")
record Commit() implements Node {
  @Override
  public Receiver start(NodeContext context) {
    return (message, delivery) -> delivery.commit(() -> delivery.finish(message));
  }
}
