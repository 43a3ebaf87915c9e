package dev.sluice.nodes.core.wiring;

import dev.sluice.api.FlowException;
import dev.sluice.api.node.NodeContext;
import dev.sluice.api.node.NodeInfo;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The {@code link in} nodes of a flow file. */
public final class LinkTargets {
  /** The stack of the calls that a message is in. */
  static final String CALLS = "_linkSource";

  private final Map<String, Target> byId = new LinkedHashMap<>();
  private final Map<Source, List<String>> bySource = new HashMap<>();

  /**
   * One {@code link in}.
   *
   * @param sources the {@code link out} nodes that it names
   */
  record Target(NodeInfo node, List<String> sources) {
    boolean isInSubflow() {
      return !node.path().startsWith(node.flowId() + "/");
    }
  }

  private record Source(String id, List<String> named) {}

  private LinkTargets() {}

  public static LinkTargets of(NodeContext context) {
    return context.shared(LinkTargets.class, LinkTargets::new);
  }

  /** Returns what takes the target out again, unless a newer version has replaced it. */
  @SuppressWarnings("ReferenceEquality") // The newer version may be equal to it.
  Runnable add(Target target) {
    byId.put(target.node().id(), target);
    bySource.clear();
    return () -> {
      byId.values().removeIf(known -> known == target);
      bySource.clear();
    };
  }

  /** The ids of those that a {@code link out} names, and of those that name it. */
  List<String> linkedTo(String source, List<String> named) {
    return bySource.computeIfAbsent(
        new Source(source, named),
        unused -> {
          Stream<String> naming =
              byId.values().stream()
                  .filter(target -> target.sources().contains(source))
                  .map(target -> target.node().id());
          return Stream.concat(named.stream().filter(byId::containsKey), naming)
              .distinct()
              .toList();
        });
  }

  /**
   * The id of the one with an id or a name. The caller's own flow is searched first, and subflows
   * never from outside.
   */
  public String find(String idOrName, NodeInfo caller) {
    if (byId.containsKey(idOrName)) {
      return idOrName;
    }
    List<Target> named =
        byId.values().stream().filter(target -> idOrName.equals(target.node().name())).toList();
    List<Target> found =
        named.stream().filter(target -> target.node().flowId().equals(caller.flowId())).toList();
    if (found.isEmpty()) {
      found = named.stream().filter(target -> !target.isInSubflow()).toList();
    }
    if (found.size() > 1) {
      throw new FlowException("Error: Multiple link-in nodes named '" + idOrName + "' found");
    }
    if (found.isEmpty()) {
      throw new FlowException("Error: target link-in node '" + idOrName + "' not found");
    }
    return found.get(0).node().id();
  }
}
