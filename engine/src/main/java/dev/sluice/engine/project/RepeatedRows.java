package dev.sluice.engine.project;

import dev.sluice.api.node.CommitsAtOnce;
import dev.sluice.api.node.Effects;
import dev.sluice.engine.document.Problem;
import dev.sluice.engine.graph.FlowNode;
import dev.sluice.engine.graph.LoadedFlow;
import dev.sluice.jdbc.Connections;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;

/** Finds why the rows of a durable run arrive at least once, and not exactly once. */
final class RepeatedRows {
  private final Connections connections;

  RepeatedRows(Connections connections) {
    this.connections = connections;
  }

  /** The flows are those of one run: a flow and all that it calls. */
  List<Problem> find(Collection<LoadedFlow> flows) {
    List<FlowNode> nodes =
        flows.stream()
            .flatMap(loaded -> loaded.flow().nodes().stream())
            .sorted(Comparator.comparing(FlowNode::label))
            .toList();
    Optional<FlowNode> durable = first(nodes, Effects::keepsProgress);
    if (durable.isEmpty()) {
      return List.of();
    }
    return reason(nodes).stream()
        .map(reason -> "Rows arrive at least once, as " + reason + ". A crash may repeat some.")
        .map(text -> new Problem(durable.get().place(), text))
        .toList();
  }

  private Optional<String> reason(List<FlowNode> nodes) {
    List<String> written = written(nodes);
    if (written.size() > 1) {
      return Optional.of("the run writes to several databases: " + String.join(", ", written));
    }
    if (!written.isEmpty() && !connections.keepsReceipts(written.get(0))) {
      return Optional.of("connection \"" + written.get(0) + "\" has receipts: false");
    }
    Optional<FlowNode> committing =
        nodes.stream()
            .filter(node -> node.options() instanceof CommitsAtOnce)
            .findFirst()
            .or(() -> written.isEmpty() ? Optional.empty() : first(nodes, Effects::commitsEarly));
    return committing.map(node -> node.info().type() + " commits before the run's end");
  }

  private List<String> written(List<FlowNode> nodes) {
    Set<String> names = new TreeSet<>();
    for (FlowNode node : nodes) {
      if (node.options() instanceof Effects effects) {
        effects.writesTo().flatMap(target -> target.name().constant()).ifPresent(names::add);
      }
    }
    return names.stream().filter(name -> !connections.isEmptiedForEachRun(name)).toList();
  }

  private static Optional<FlowNode> first(List<FlowNode> nodes, Predicate<Effects> wanted) {
    return nodes.stream()
        .filter(node -> node.options() instanceof Effects effects && wanted.test(effects))
        .findFirst();
  }
}
