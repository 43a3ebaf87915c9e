package dev.sluice.nodes.core.wiring;

import dev.sluice.api.node.NodeLibrary;
import java.util.List;

/** The nodes of this package. */
public final class WiringNodes implements NodeLibrary {
  @Override
  public List<Class<? extends Record>> nodeTypes() {
    return List.of(
        Catch.class,
        Comment.class,
        Complete.class,
        FlowIn.class,
        Junction.class,
        LinkCall.class,
        LinkIn.class,
        LinkOut.class,
        Status.class);
  }
}
