package dev.sluice.nodes.print;

import dev.sluice.api.node.NodeLibrary;
import java.util.List;

/** The nodes of this module. */
public final class PrintNodes implements NodeLibrary {
  @Override
  public List<Class<? extends Record>> nodeTypes() {
    return List.of(
        DataMapping.class,
        PaginatedContent.class,
        PaginatedJob.class,
        PaginatedOutput.class,
        DeleteSets.class);
  }
}
