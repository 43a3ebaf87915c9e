package dev.sluice.engine.run;

import dev.sluice.engine.graph.Flow;
import dev.sluice.engine.graph.FlowNode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A flow whose nodes have been started and wired to each other. */
final class LiveFlow {
  private final Flow flow;
  private final SerialExecutor executor;
  private final List<LiveNode> entry;

  LiveFlow(Flow flow, SerialExecutor executor) {
    this.flow = flow;
    this.executor = executor;
    Map<String, LiveNode> nodes = new HashMap<>();
    for (FlowNode node : flow.nodes()) {
      nodes.put(node.id(), new LiveNode(node));
    }
    nodes.values().forEach(node -> node.wire(nodes));
    this.entry = flow.entry().stream().map(nodes::get).toList();
  }

  Flow flow() {
    return flow;
  }

  SerialExecutor executor() {
    return executor;
  }

  List<LiveNode> entry() {
    return entry;
  }
}
