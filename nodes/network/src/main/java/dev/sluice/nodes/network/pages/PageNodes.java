package dev.sluice.nodes.network.pages;

import dev.sluice.api.node.NodeLibrary;
import java.util.List;

/** The nodes of this package. */
public final class PageNodes implements NodeLibrary {
  @Override
  public List<Class<? extends Record>> nodeTypes() {
    return List.of(HttpPages.class);
  }
}
