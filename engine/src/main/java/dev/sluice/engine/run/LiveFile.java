package dev.sluice.engine.run;

import dev.sluice.api.LogLevel;
import dev.sluice.engine.graph.Flow;
import dev.sluice.engine.graph.FlowFile;
import dev.sluice.engine.graph.FlowNode;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * A flow file whose nodes are running. All but its public face is confined to its serial executor.
 */
final class LiveFile {
  private final Engine engine;
  private final SerialExecutor executor;
  private final ActiveScopes active = new ActiveScopes(this);
  private final Watchers watchers = new Watchers();
  private final Map<Class<?>, Object> shared = new LinkedHashMap<>();
  private final Set<LiveNode> retiring = new LinkedHashSet<>();
  private volatile Map<String, LiveNode> nodes = Map.of();
  private FlowFile version = new FlowFile("", List.of(), List.of(), List.of());

  LiveFile(Engine engine) {
    this.engine = engine;
    this.executor = new SerialExecutor(engine.workers());
  }

  CompletableFuture<?> deploy(FlowFile next, DeployType type) {
    return CompletableFuture.runAsync(() -> replace(next, type), executor::execute);
  }

  private void replace(FlowFile next, DeployType type) {
    Map<String, LiveNode> kept = Restarts.survivors(nodes, version, next, type);
    Map<String, LiveNode> upcoming = new LinkedHashMap<>();
    Map<String, Flow> flowOfNode = new HashMap<>();
    next.flows().forEach(flow -> flow.nodes().forEach(node -> flowOfNode.put(node.id(), flow)));
    for (FlowNode node : next.runnableNodes()) {
      upcoming.put(
          node.id(),
          kept.containsKey(node.id())
              ? kept.get(node.id())
              : new LiveNode(this, node, flowOfNode.get(node.id())));
    }
    retire(nodes.values().stream().filter(node -> !kept.containsKey(node.id())).toList(), next);
    nodes = upcoming;
    version = next;
    for (FlowNode node : next.runnableNodes()) {
      Objects.requireNonNull(upcoming.get(node.id())).update(node, flowOfNode.get(node.id()));
    }
    List<LiveNode> starting = new ArrayList<>(upcoming.values());
    starting.removeIf(node -> kept.containsKey(node.id()));
    starting.sort(Comparator.comparing(LiveNode::startRank));
    starting.forEach(LiveNode::start);
  }

  /** Old nodes keep their wires to each other, so the runs under way end as they began. */
  private void retire(List<LiveNode> old, FlowFile next) {
    Set<String> remaining = new HashSet<>();
    next.flows().forEach(flow -> flow.nodes().forEach(node -> remaining.add(node.id())));
    next.configNodes().forEach(node -> remaining.add(node.id()));
    Set<String> flows = old.stream().map(LiveNode::flowId).collect(Collectors.toSet());
    old.forEach(LiveNode::stopListening);
    old.forEach(watchers::remove);
    retiring.addAll(old);
    active.afterEnd(
        scope -> flows.contains(scope.flow().id()),
        () -> stopAll(old, node -> !remaining.contains(node.id())));
  }

  private void stopAll(Collection<LiveNode> stopping, Predicate<LiveNode> removed) {
    stopping.stream()
        .sorted(Comparator.comparing(LiveNode::startRank).reversed())
        .forEach(node -> node.stop(removed.test(node)));
    retiring.removeAll(Set.copyOf(stopping));
  }

  /** Stops the nodes until the next deploy, once the runs under way have ended. */
  CompletableFuture<?> suspend() {
    return CompletableFuture.runAsync(
        () -> {
          nodes.values().forEach(LiveNode::suspend);
          retire(List.copyOf(nodes.values()), version);
          nodes = Map.of();
        },
        executor::execute);
  }

  /** Starts no more runs, and completes when those under way have ended. */
  CompletableFuture<?> quiesce() {
    CompletableFuture<Boolean> quiet = new CompletableFuture<>();
    executor.execute(
        () -> {
          nodes.values().forEach(LiveNode::stopListening);
          active.afterEnd(scope -> true, () -> quiet.complete(true));
        });
    return quiet;
  }

  CompletableFuture<?> stop() {
    return CompletableFuture.runAsync(this::stopNow, executor::execute);
  }

  private void stopNow() {
    stopAll(List.copyOf(retiring), node -> false);
    stopAll(nodes.values(), node -> false);
    nodes = Map.of();
    for (Object resource : shared.values()) {
      try {
        if (resource instanceof AutoCloseable closeable) {
          closeable.close();
        }
      } catch (Exception e) {
        engine.log(LogLevel.WARN, version.name(), StepFailure.describeUnexpected(e));
      }
    }
  }

  boolean has(String id) {
    return nodes.containsKey(id);
  }

  CompletableFuture<Boolean> press(String id, Map<String, Object> body) {
    return CompletableFuture.supplyAsync(
        () -> nodes(List.of(id)).stream().anyMatch(node -> node.press(body)), executor::execute);
  }

  /** Like {@link #nodes}, for one id. */
  List<LiveNode> node(String id) {
    LiveNode node = nodes.get(id);
    return node == null ? List.of() : List.of(node);
  }

  /** Those that run. A wire to a disabled or missing node leads nowhere. */
  List<LiveNode> nodes(List<String> ids) {
    return ids.stream().map(nodes::get).filter(Objects::nonNull).toList();
  }

  <T> T shared(Class<T> type, Supplier<T> factory) {
    Object known = shared.get(type);
    if (known == null) {
      known = factory.get();
      shared.put(type, known);
    }
    return type.cast(known);
  }

  Engine engine() {
    return engine;
  }

  SerialExecutor executor() {
    return executor;
  }

  ActiveScopes active() {
    return active;
  }

  Watchers watchers() {
    return watchers;
  }
}
