package dev.sluice.nodes.core.sequence;

import dev.sluice.api.node.NodeLibrary;
import java.util.List;

/** Nodes that split, gather and time sequences of messages. */
public final class SequenceNodes implements NodeLibrary {
  @Override
  public List<Class<? extends Record>> nodeTypes() {
    return List.of(
        Split.class, Join.class, Sort.class, Batch.class, Delay.class, TriggerNode.class);
  }
}
