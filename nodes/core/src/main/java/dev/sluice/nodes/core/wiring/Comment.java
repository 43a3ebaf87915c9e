package dev.sluice.nodes.core.wiring;

import dev.sluice.api.node.Node;
import dev.sluice.api.node.NodeContext;
import dev.sluice.api.node.NodeType;
import dev.sluice.api.node.Receiver;
import dev.sluice.api.node.SelfContained;
import dev.sluice.api.option.Option;
import org.jspecify.annotations.Nullable;

@NodeType(name = "comment", help = "A note for readers. It passes each message on.")
record Comment(@Option("The note, in Markdown.") @Nullable String info)
    implements Node, SelfContained {
  @Override
  public Receiver start(NodeContext context) {
    return Receiver.RELAY;
  }
}
