package dev.sluice.nodes.core.common;

import dev.sluice.api.node.NodeLibrary;
import java.util.List;

/** Nodes that start messages and show them. */
public final class CommonNodes implements NodeLibrary {
  @Override
  public List<Class<? extends Record>> nodeTypes() {
    return List.of(Inject.class, Debug.class);
  }
}
