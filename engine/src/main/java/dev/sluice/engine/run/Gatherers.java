package dev.sluice.engine.run;

import dev.sluice.api.node.Gatherer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Where the messages of a scope wait for others. */
final class Gatherers {
  /** A node keeps its place once it has one, so those further upstream come first. */
  private final Map<LiveNode, Map<Gatherer, Integer>> byNode = new LinkedHashMap<>();

  void add(LiveNode node, Gatherer gatherer) {
    byNode.computeIfAbsent(node, unused -> new LinkedHashMap<>()).merge(gatherer, 1, Integer::sum);
  }

  void remove(LiveNode node, Gatherer gatherer) {
    Objects.requireNonNull(byNode.get(node))
        .computeIfPresent(gatherer, (unused, count) -> count == 1 ? null : count - 1);
  }

  /** A node, and the gatherer that has waited longest there. */
  record Oldest(LiveNode node, Gatherer gatherer) {}

  /** One for each node that has any, upstream first. */
  List<Oldest> oldest() {
    List<Oldest> oldest = new ArrayList<>();
    byNode.forEach(
        (node, gatherers) -> {
          if (!gatherers.isEmpty()) {
            oldest.add(new Oldest(node, gatherers.keySet().iterator().next()));
          }
        });
    return oldest;
  }

  void discardAll() {
    byNode.forEach(
        (node, gatherers) ->
            List.copyOf(gatherers.keySet()).forEach(gatherer -> node.guarded(gatherer::discard)));
  }
}
