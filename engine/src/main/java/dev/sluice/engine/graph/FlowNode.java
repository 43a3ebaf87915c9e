package dev.sluice.engine.graph;

import dev.sluice.api.node.Node;
import dev.sluice.api.node.Step;
import dev.sluice.engine.document.Place;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A node in a flow.
 *
 * @param options its options record, which is a {@link Step} or a {@link Node}
 * @param wires for each output, the ids of the nodes that receive its messages
 */
public record FlowNode(
    String id,
    String type,
    @Nullable String name,
    Place place,
    Record options,
    List<List<String>> wires) {
  /** Names the node in errors and logs. */
  public String label() {
    return place.brief() + ": " + type + (name == null ? "" : " \"" + name + "\"");
  }
}
