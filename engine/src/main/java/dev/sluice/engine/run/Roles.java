package dev.sluice.engine.run;

import dev.sluice.api.cluster.Spread;
import dev.sluice.api.node.Node;
import dev.sluice.engine.graph.Flow;
import dev.sluice.engine.graph.FlowFile;
import dev.sluice.engine.graph.FlowNode;
import dev.sluice.engine.orders.Cluster;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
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
    boolean isTied = wish == Spread.SHARED && calls.leadTo(flow, file, Roles::relatesRuns);
    return isTied ? Spread.LEADER : wish;
  }

  private static boolean relatesRuns(Object options) {
    return options instanceof Node node && node.relatesRuns();
  }

  boolean listens(Spread spread, Flow flow) {
    return switch (spread) {
      case EVERY_PROCESS, SHARED -> true;
      case EVERY_SERVER -> opensPorts;
      case LEADER -> leads(flow.name());
    };
  }
}
