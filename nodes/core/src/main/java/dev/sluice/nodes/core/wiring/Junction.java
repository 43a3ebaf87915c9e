package dev.sluice.nodes.core.wiring;

import dev.sluice.api.node.Node;
import dev.sluice.api.node.NodeContext;
import dev.sluice.api.node.NodeType;
import dev.sluice.api.node.Receiver;
import dev.sluice.api.node.SelfContained;

@NodeType(name = "junction", help = "Passes each message on. It is a point at which wires meet.")
record Junction() implements Node, SelfContained {
  @Override
  public Receiver start(NodeContext context) {
    return Receiver.RELAY;
  }
}
