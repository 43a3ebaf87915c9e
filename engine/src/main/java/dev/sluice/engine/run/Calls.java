package dev.sluice.engine.run;

import dev.sluice.api.FlowException;
import dev.sluice.api.node.Effects;
import dev.sluice.engine.graph.Flow;
import dev.sluice.engine.graph.LoadedFlow;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Stream;

/** Follows a flow's calls to other flows. Any thread may call it. */
record Calls(Surroundings surroundings) {
  /** Those that it calls itself. */
  Stream<LoadedFlow> of(Flow flow) {
    return flow.calls().stream().flatMap(call -> ifSound(call.name()));
  }

  private Stream<LoadedFlow> ifSound(String name) {
    try {
      return Stream.of(surroundings.flow(name));
    } catch (FlowException unsound) {
      // The call fails, and says why.
      return Stream.empty();
    }
  }

  /** Whether the flow, or any that it leads to, moves or deletes files. */
  boolean takeFilesAway(Flow flow) {
    return takeFilesAway(flow, new HashSet<>());
  }

  private boolean takeFilesAway(Flow flow, Set<String> seen) {
    return flow.nodes().stream()
            .anyMatch(node -> node.options() instanceof Effects its && its.takesFilesAway())
        || of(flow)
            .anyMatch(called -> seen.add(called.name()) && takeFilesAway(called.flow(), seen));
  }
}
