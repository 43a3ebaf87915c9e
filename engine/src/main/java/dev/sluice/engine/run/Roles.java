package dev.sluice.engine.run;

import dev.sluice.api.cluster.Spread;
import dev.sluice.api.node.Node;
import dev.sluice.engine.graph.Flow;
import dev.sluice.engine.graph.FlowFile;
import dev.sluice.engine.graph.FlowNode;
import dev.sluice.engine.orders.Cluster;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Which nodes listen in this process. Any thread may call it. */
public final class Roles {
  private final Calls calls;
  private final Set<String> led = ConcurrentHashMap.newKeySet();
  private volatile @Nullable Cluster cluster;
  private volatile boolean opensPorts = true;

  Roles(Surroundings surroundings) {
    calls = new Calls(surroundings);
  }

  /** Comes before the first deploy. */
  public void join(Cluster joined, boolean isServer) {
    opensPorts = isServer;
    cluster = joined;
  }

  public Optional<Cluster> cluster() {
    return Optional.ofNullable(cluster);
  }

  /** Without a cluster a process leads all its flows. */
  public boolean leads(String flow) {
    return cluster == null || led.contains(flow);
  }

  void setLeads(String flow, boolean leads) {
    if (leads) {
      led.add(flow);
    } else {
      led.remove(flow);
    }
  }

  Spread spreadOf(FlowNode node, Flow flow, FlowFile file) {
    if (cluster == null || !(node.options() instanceof Node general)) {
      return Spread.EVERY_PROCESS;
    }
    Spread wish = general.spread();
    boolean isTied = wish == Spread.SHARED && relatesRuns(flow, file, new HashSet<>());
    return isTied ? Spread.LEADER : wish;
  }

  /** The flows that its messages may reach count too. */
  private boolean relatesRuns(Flow flow, FlowFile file, Set<String> seen) {
    if (!seen.add(flow.name())) {
      return false;
    }
    Stream<Flow> linked =
        has(flow, Node::isLink)
            ? file.flows().stream().filter(other -> has(other, Node::isLink))
            : Stream.empty();
    return has(flow, Node::relatesRuns)
        || linked.anyMatch(other -> relatesRuns(other, file, seen))
        || calls.of(flow).anyMatch(called -> relatesRuns(called.flow(), called.file(), seen));
  }

  private static boolean has(Flow flow, Predicate<Node> wanted) {
    return flow.nodes().stream()
        .anyMatch(node -> node.options() instanceof Node general && wanted.test(general));
  }

  boolean listens(Spread spread, Flow flow) {
    return switch (spread) {
      case EVERY_PROCESS, SHARED -> true;
      case EVERY_SERVER -> opensPorts;
      case LEADER -> leads(flow.name());
    };
  }
}
