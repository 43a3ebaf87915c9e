package dev.sluice.engine.graph;

import dev.sluice.api.FlowException;
import dev.sluice.api.node.Placed;
import dev.sluice.engine.document.Problem;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Where a node stands in its flow, for those that ask. */
final class Placement implements Placed.Place {

  private final FlowNode node;
  private final Map<String, Placement> all;

  private Placement(FlowNode node, Map<String, Placement> all) {
    this.node = node;
    this.all = all;
  }

  /** What the nodes of a flow have against their places. */
  static List<Problem> check(List<FlowNode> nodes) {
    Map<String, Placement> all = new LinkedHashMap<>();
    nodes.forEach(node -> all.put(node.id(), new Placement(node, all)));
    List<Problem> problems = new ArrayList<>();
    for (Placement place : all.values()) {
      try {
        if (place.options() instanceof Placed placed) {
          placed.checkPlace(place);
        }
      } catch (FlowException e) {
        problems.add(new Problem(place.node.place(), e.getMessage()));
      }
    }
    return problems;
  }

  @Override
  public String type() {
    return node.info().type();
  }

  @Override
  public Record options() {
    return node.options();
  }

  @Override
  public boolean hasOwnId() {
    return node.hasOwnId();
  }

  @Override
  public List<Placed.Place> next() {
    return node.wires().stream()
        .flatMap(List::stream)
        .filter(all::containsKey)
        .<Placed.Place>map(all::get)
        .toList();
  }

  @Override
  public List<Placed.Place> earlier() {
    return List.copyOf(all.values().stream().takeWhile(other -> other != this).toList());
  }
}
