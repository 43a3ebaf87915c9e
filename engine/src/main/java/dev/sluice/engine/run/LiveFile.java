package dev.sluice.engine.run;

import dev.sluice.api.LogLevel;
import dev.sluice.api.context.Contexts;
import dev.sluice.api.node.ConfigNode;
import dev.sluice.api.node.Timer;
import dev.sluice.engine.graph.Flow;
import dev.sluice.engine.graph.FlowFile;
import dev.sluice.engine.graph.FlowNode;
import dev.sluice.engine.log.Errors;
import dev.sluice.engine.orders.NotNow;
import dev.sluice.engine.orders.Order;
import dev.sluice.engine.orders.Task;
import dev.sluice.engine.threads.SerialExecutor;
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
import java.util.stream.Stream;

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
  private volatile boolean suspended;
  private FlowFile version = new FlowFile("", List.of(), List.of(), List.of());

  LiveFile(Engine engine) {
    this.engine = engine;
    this.executor = new SerialExecutor(engine.workers());
  }

  CompletableFuture<?> deploy(FlowFile next, DeployType type) {
    suspended = false;
    return CompletableFuture.runAsync(() -> replace(next, type, node -> false), executor::execute);
  }

  private void replace(FlowFile given, DeployType type, Predicate<LiveNode> restarted) {
    FlowFile next = withoutHalted(given);
    Map<String, LiveNode> running = new HashMap<>(nodes);
    running.values().removeIf(restarted);
    Map<String, LiveNode> kept = Restarts.survivors(running, version, next, type);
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
    version = given;
    for (FlowNode node : next.runnableNodes()) {
      Objects.requireNonNull(upcoming.get(node.id())).update(node, flowOfNode.get(node.id()));
    }
    List<LiveNode> starting = new ArrayList<>(upcoming.values());
    starting.removeIf(node -> kept.containsKey(node.id()));
    starting.sort(Comparator.comparing(LiveNode::startRank));
    starting.forEach(LiveNode::start);
  }

  private FlowFile withoutHalted(FlowFile file) {
    List<Flow> flows =
        file.flows().stream().map(flow -> engine.isHalted(flow) ? flow.halted() : flow).toList();
    return new FlowFile(file.name(), flows, file.configNodes(), file.secrets());
  }

  /** Stops a flow that the engine has halted. Completes when its runs have been rolled back. */
  CompletableFuture<?> halt(String name) {
    CompletableFuture<Boolean> quiet = new CompletableFuture<>();
    executor.execute(
        () -> {
          Stream.concat(nodes.values().stream(), retiring.stream())
              .filter(node -> node.flow().name().equals(name) && engine.isHalted(node.flow()))
              .forEach(LiveNode::halt);
          refresh(name);
          // Runs that have merely called the flow get the usual grace.
          Predicate<RunScope> inFlow =
              scope -> scope.flow().name().equals(name) && engine.isHalted(scope.flow());
          active.giveUp(inFlow.and(scope -> scope.parent() == null), Interruption.ofDataflow());
          active.afterEnd(inFlow, () -> quiet.complete(true));
        });
    return quiet;
  }

  CompletableFuture<?> resume(String name) {
    return CompletableFuture.runAsync(() -> refresh(name), executor::execute);
  }

  private void refresh(String name) {
    if (!suspended && version.flows().stream().anyMatch(flow -> flow.name().equals(name))) {
      replace(version, DeployType.NODES, node -> false);
    }
  }

  /** Lets the triggers of flows follow a change of their leader. */
  CompletableFuture<?> followLead(List<String> names) {
    return CompletableFuture.runAsync(
        () -> {
          if (nodes.values().stream().anyMatch(LiveNode::isOutOfRole)) {
            replace(version, DeployType.NODES, LiveNode::isOutOfRole);
          }
          nodes.values().stream()
              .filter(node -> names.contains(node.flow().name()))
              .forEach(LiveNode::followLead);
        },
        executor::execute);
  }

  /** Whether a flow runs here. Any thread may ask. */
  boolean runs(String flow) {
    return nodes.values().stream().anyMatch(node -> node.flow().name().equals(flow));
  }

  Task passToTrigger(Order order) {
    CompletableFuture<Map<String, Object>> answer = new CompletableFuture<>();
    CompletableFuture<Timer> begun =
        CompletableFuture.supplyAsync(
            () -> crewOf(order).perform(order.ticket(), answer), executor::execute);
    return new Task(
        begun.thenCompose(unused -> answer),
        () -> {
          var unused = begun.thenAcceptAsync(Timer::cancel, executor::execute);
        });
  }

  private NodeCrew crewOf(Order order) {
    return node(order.node()).stream()
        .map(LiveNode::crew)
        .filter(Objects::nonNull)
        .findFirst()
        .orElseThrow(() -> new NotNow("The trigger does not run here."));
  }

  void restartIfUnused(String flowId) {
    executor.execute(
        () -> {
          boolean inUse =
              active.has(scope -> scope.flow().id().equals(flowId) && !scope.run().isCancelled());
          if (!inUse && !suspended) {
            replace(
                version,
                DeployType.NODES,
                node ->
                    node.flowId().equals(flowId) && !(node.node().options() instanceof ConfigNode));
          }
        });
  }

  /** Why nodes of a flow could not start. Any thread may ask. */
  Stream<String> startFaults(String flow) {
    return nodes.values().stream()
        .filter(node -> node.flow().name().equals(flow))
        .flatMap(node -> node.startFault().stream());
  }

  /** The nodes that a deploy has replaced, and whose runs have yet to end. */
  Stream<LiveNode> retiring() {
    return retiring.stream();
  }

  boolean isSuspended() {
    return suspended;
  }

  /** Old nodes keep their wires to each other, so the runs under way end as they began. */
  private void retire(List<LiveNode> old, FlowFile next) {
    Set<String> remaining = new HashSet<>();
    next.flows().forEach(flow -> flow.nodes().forEach(node -> remaining.add(node.id())));
    next.configNodes().forEach(node -> remaining.add(node.id()));
    Set<String> flows =
        old.stream()
            .filter(node -> !node.standsBy())
            .map(LiveNode::flowId)
            .collect(Collectors.toSet());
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
    suspended = true;
    return CompletableFuture.runAsync(
        () -> {
          nodes.values().forEach(LiveNode::suspend);
          retire(List.copyOf(nodes.values()), version);
          nodes = Map.of();
        },
        executor::execute);
  }

  /** Like {@link #suspend}, and what its nodes share is released, unless it comes back first. */
  CompletableFuture<?> remove() {
    CompletableFuture<?> stopped = suspend();
    executor.execute(() -> active.afterEnd(scope -> true, this::releaseIfUnused));
    return stopped;
  }

  /** Frees the context of flows that a deploy has just deleted, once their runs have ended. */
  void forget(Set<String> flowIds) {
    executor.execute(
        () ->
            active.afterEnd(
                scope -> flowIds.contains(scope.flow().id()), () -> forgetUnlessBack(flowIds)));
  }

  private void forgetUnlessBack(Set<String> flowIds) {
    Set<String> gone = new HashSet<>(flowIds);
    version.flows().forEach(flow -> gone.remove(flow.id()));
    gone.forEach(engine.surroundings().service(Contexts.class)::deleteFromMemory);
  }

  private void releaseIfUnused() {
    if (nodes.isEmpty() && retiring.isEmpty()) {
      releaseShared();
      version = new FlowFile(version.name(), List.of(), List.of(), List.of());
    }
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
    suspended = true;
    return CompletableFuture.runAsync(this::stopNow, executor::execute);
  }

  private void stopNow() {
    stopAll(List.copyOf(retiring), node -> false);
    stopAll(nodes.values(), node -> false);
    nodes = Map.of();
    releaseShared();
  }

  private void releaseShared() {
    for (Object resource : shared.values()) {
      try {
        if (resource instanceof AutoCloseable closeable) {
          closeable.close();
        }
      } catch (Exception e) {
        engine.log(LogLevel.WARN, version.name(), Errors.describe(e));
      }
    }
    shared.clear();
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

  FlowFile version() {
    return version;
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
