package dev.sluice.engine.run;

import dev.sluice.api.FlowException;
import dev.sluice.api.node.Node;
import dev.sluice.engine.graph.Flow;
import dev.sluice.engine.graph.FlowFile;
import dev.sluice.engine.graph.LoadedFlow;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Follows a flow's calls and links to other flows. Any thread may call it. */
record Calls(Surroundings surroundings) {
  /** Whether the flow, or any that its messages may reach, has a node with such options. */
  boolean leadTo(Flow flow, FlowFile file, Predicate<Object> wanted) {
    return leadTo(flow, file, wanted, new HashSet<>());
  }

  private boolean leadTo(Flow flow, FlowFile file, Predicate<Object> wanted, Set<String> seen) {
    if (!seen.add(flow.name())) {
      return false;
    }
    return has(flow, wanted)
        || linkedTo(flow, file).anyMatch(other -> leadTo(other, file, wanted, seen))
        || calledBy(flow).anyMatch(called -> leadTo(called.flow(), called.file(), wanted, seen));
  }

  private static boolean has(Flow flow, Predicate<Object> wanted) {
    return flow.nodes().stream().anyMatch(node -> wanted.test(node.options()));
  }

  private static Stream<Flow> linkedTo(Flow flow, FlowFile file) {
    return hasLink(flow) ? file.flows().stream().filter(Calls::hasLink) : Stream.empty();
  }

  private static boolean hasLink(Flow flow) {
    return has(flow, options -> options instanceof Node node && node.isLink());
  }

  private Stream<LoadedFlow> calledBy(Flow flow) {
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
}
