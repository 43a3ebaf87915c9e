package dev.sluice.engine.project;

import dev.sluice.api.node.NodeInfo;
import dev.sluice.engine.dataflow.ServedDataflows;
import dev.sluice.engine.document.Problem;
import dev.sluice.engine.graph.Flow;
import dev.sluice.engine.graph.FlowFile;
import dev.sluice.engine.graph.FlowNode;
import dev.sluice.engine.graph.FlowSource;
import dev.sluice.engine.history.Meters;
import dev.sluice.engine.orders.Cluster;
import dev.sluice.engine.run.DeployType;
import dev.sluice.engine.run.Engine;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Keeps a project's flows running and listening, and replaces them as their files change. */
public final class Deployment {
  private final Engine engine;
  private final FlowFiles flows;
  private final NamedFlows named;
  private final ServedDataflows dataflows;
  private final Map<Path, FlowSource> deployed = new LinkedHashMap<>();
  private final FileVersions versions;
  private @Nullable Cluster cluster;
  private volatile boolean suspended;

  /**
   * What became of a file.
   *
   * @param started completes when its nodes have started; null if the version before goes on
   *     running
   */
  public record Result(List<Problem> problems, @Nullable CompletableFuture<?> started) {}

  Deployment(
      Engine engine, FlowFiles flows, NamedFlows named, ServedDataflows dataflows, Path home) {
    this.versions = new FileVersions(flows, home);
    this.engine = engine;
    this.flows = flows;
    this.named = named;
    this.dataflows = dataflows;
    engine.listen();
    dataflows.restoreStops();
  }

  /**
   * Starts a file as it is now, as far as it can run: an unknown node type stops only its tab, and
   * a wrong option in JSON only its node. A file that is gone is stopped.
   */
  public synchronized Result deploy(Path file, DeployType type) {
    return deploy(file, type, false);
  }

  /** Like {@link #deploy(Path, DeployType)}, for a draft that has just been saved. */
  public synchronized Result deploy(Draft draft, DeployType type) {
    return deploy(draft.file, flows.saved(draft), type, false);
  }

  /**
   * Like {@link #deploy}, but a problem that the version before did not have leaves that running.
   */
  public synchronized Result deployIfSound(Path file, DeployType type) {
    return deploy(file, type, true);
  }

  private Result deploy(Path file, DeployType type, boolean onlyIfSound) {
    if (!Files.exists(file)) {
      return new Result(List.of(), remove(file));
    }
    return deploy(file, flows.reread(file), type, onlyIfSound);
  }

  private Result deploy(
      Path file, FlowFiles.Version version, DeployType type, boolean onlyIfSound) {
    List<Problem> problems = flows.problemsOf(version);
    FlowFile read = version.file();
    FlowSource before = deployed.get(file);
    if (read == null || (onlyIfSound && before != null && !hasAll(before.problems(), problems))) {
      return new Result(problems, null);
    }
    flows.accept(file, version);
    deployed.put(
        file, new FlowSource(file, Objects.requireNonNull(version.document()), read, problems));
    Set<String> names = named.serve(file, read);
    dropMeters(names, read.flows());
    CompletableFuture<?> started =
        suspended ? CompletableFuture.completedFuture(null) : engine.deploy(read, type);
    if (before != null) {
      forgetDeletedTabs(before, read);
    }
    return new Result(problems, thenShowStates(started, names));
  }

  /** A tab that is only disabled, or has moved to another file, keeps its context. */
  private void forgetDeletedTabs(FlowSource before, FlowFile now) {
    Set<String> gone = new HashSet<>(before.tabIds());
    now.flows().forEach(flow -> gone.remove(flow.id()));
    if (!gone.isEmpty()) {
      deployed.values().forEach(source -> source.tabIds().forEach(gone::remove));
      engine.forget(now.name(), gone);
    }
  }

  /** Stops counting the flows and nodes that a file's new version no longer has. */
  private void dropMeters(Set<String> names, List<Flow> current) {
    Meters meters = engine.meters();
    names.stream().filter(name -> !named.isServed(name)).forEach(meters::retire);
    for (Flow flow : current) {
      meters.flow(flow.name()).keepOnly(flow.nodes().stream().map(FlowNode::info).toList());
    }
  }

  private CompletableFuture<?> thenShowStates(CompletableFuture<?> change, Set<String> names) {
    versions.forget();
    offerToCluster();
    return change.thenRunAsync(() -> dataflows.deployed(names, suspended), engine.workers());
  }

  /** Takes a cluster's orders from now on, for the files as they are now. */
  synchronized void takeOrdersOf(Cluster joined) {
    cluster = joined;
    offerToCluster();
  }

  private void offerToCluster() {
    if (cluster != null) {
      cluster.serve(servedFiles());
    }
  }

  /** All files, as a change to one is a new version of those that call it. */
  synchronized List<Cluster.ServedFile> servedFiles() {
    return suspended ? List.of() : versions.of(deployed.values());
  }

  /** Places are not compared, as an edit moves the lines below it. */
  private static boolean hasAll(List<Problem> problems, List<Problem> others) {
    Set<String> known = problems.stream().map(Problem::message).collect(Collectors.toSet());
    return others.size() <= problems.size()
        && others.stream().map(Problem::message).allMatch(known::contains);
  }

  /** The versions of the files that run. */
  public synchronized List<FlowSource> sources() {
    return List.copyOf(deployed.values());
  }

  /** Its nodes keep their context, as a file may be gone only for a moment. */
  private CompletableFuture<?> remove(Path file) {
    deployed.remove(file);
    Set<String> names = named.serve(file, null);
    dropMeters(names, List.of());
    flows.forget(file);
    return thenShowStates(engine.remove(flows.display(file)), names);
  }

  /** Stops all flows until {@link #resume}. What is deployed meanwhile starts only then. */
  public synchronized CompletableFuture<?> suspend() {
    suspended = true;
    return thenShowStates(forAll(file -> engine.suspend(file.name())), named.servedNames());
  }

  public synchronized CompletableFuture<?> resume() {
    suspended = false;
    return thenShowStates(
        forAll(file -> engine.deploy(file, DeployType.NODES)), named.servedNames());
  }

  public synchronized boolean isSuspended() {
    return suspended;
  }

  private CompletableFuture<?> forAll(Function<FlowFile, CompletableFuture<?>> action) {
    return CompletableFuture.allOf(
        deployed.values().stream()
            .map(FlowSource::file)
            .map(action)
            .toArray(CompletableFuture[]::new));
  }

  synchronized List<Flow> flows() {
    return deployed.values().stream().flatMap(version -> version.file().flows().stream()).toList();
  }

  /** A node of the deployed flows. */
  public synchronized Optional<NodeInfo> node(String id) {
    return deployed.values().stream()
        .flatMap(version -> version.file().runnableNodes().stream())
        .filter(node -> node.id().equals(id))
        .map(FlowNode::info)
        .findFirst();
  }

  /** Presses the button of a node. Completes with whether there is one. */
  public CompletableFuture<Boolean> press(String nodeId, Map<String, Object> body) {
    return engine.press(nodeId, body);
  }
}
