package dev.sluice.engine.run;

import dev.sluice.engine.graph.Flow;
import dev.sluice.engine.graph.FlowFile;
import dev.sluice.engine.graph.FlowNode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Decides which nodes go on running through a deploy. */
final class Restarts {
  private Restarts() {}

  static Map<String, LiveNode> survivors(
      Map<String, LiveNode> running, FlowFile before, FlowFile after, DeployType type) {
    Map<String, LiveNode> kept = new HashMap<>();
    if (type == DeployType.FULL) {
      return kept;
    }
    for (FlowNode node : after.runnableNodes()) {
      LiveNode live = running.get(node.id());
      if (live != null && live.node().definition().equals(node.definition())) {
        kept.put(node.id(), live);
      }
    }
    Map<String, List<Object>> shapes = new HashMap<>();
    before.flows().forEach(flow -> shapes.put(flow.id(), shape(flow)));
    int size;
    do {
      size = kept.size();
      Set<String> ids = Set.copyOf(kept.keySet());
      kept.values().removeIf(node -> !ids.containsAll(node.peersUsed()));
      for (Flow flow : type == DeployType.FLOWS ? after.flows() : List.<Flow>of()) {
        List<String> members = flow.nodes().stream().map(FlowNode::id).toList();
        if (!ids.containsAll(members) || !shape(flow).equals(shapes.get(flow.id()))) {
          members.forEach(kept::remove);
        }
      }
    } while (kept.size() < size);
    return kept;
  }

  private static List<Object> shape(Flow flow) {
    return List.of(flow.nodes().stream().collect(Collectors.toMap(FlowNode::id, FlowNode::wires)));
  }
}
