package dev.sluice.nodes.core.function;

import dev.sluice.api.node.NodeLibrary;
import java.util.List;

/** Nodes that change and route one message at a time. */
public final class FunctionNodes implements NodeLibrary {
  @Override
  public List<Class<? extends Record>> nodeTypes() {
    return List.of(
        Switch.class, Change.class, Range.class, Template.class, ReportByException.class);
  }
}
