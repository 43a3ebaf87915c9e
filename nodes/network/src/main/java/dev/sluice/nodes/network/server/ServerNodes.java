package dev.sluice.nodes.network.server;

import dev.sluice.api.node.NodeLibrary;
import java.util.List;

/** The nodes of this package. */
public final class ServerNodes implements NodeLibrary {
  @Override
  public List<Class<? extends Record>> nodeTypes() {
    return List.of(HttpIn.class, HttpResponse.class);
  }
}
