package dev.sluice.engine.project;

import dev.sluice.api.Message;
import dev.sluice.api.node.Explained;
import dev.sluice.api.node.Outcome;
import dev.sluice.engine.credentials.Vault;
import dev.sluice.engine.dataflow.ProjectDataflows;
import dev.sluice.engine.document.Element;
import dev.sluice.engine.document.InvalidFlowException;
import dev.sluice.engine.document.Place;
import dev.sluice.engine.document.Problem;
import dev.sluice.engine.document.Problems;
import dev.sluice.engine.graph.FlowFile;
import dev.sluice.engine.graph.FlowNode;
import dev.sluice.engine.graph.FlowSource;
import dev.sluice.engine.graph.LoadedFlow;
import dev.sluice.engine.graph.NodeCatalog;
import dev.sluice.engine.history.History;
import dev.sluice.engine.operations.Alerts;
import dev.sluice.engine.operations.Expectations;
import dev.sluice.engine.operations.Retries;
import dev.sluice.engine.orders.Cluster;
import dev.sluice.engine.orders.Order;
import dev.sluice.engine.orders.Orders;
import dev.sluice.engine.run.Cause;
import dev.sluice.engine.run.Engine;
import dev.sluice.engine.run.Launch;
import dev.sluice.engine.run.RangeWorker;
import dev.sluice.jdbc.Connections;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An open project: loads, checks and runs its flows. Mistakes in files are {@link
 * InvalidFlowException}s.
 */
public final class Project implements AutoCloseable {
  public static final String STATE_FOLDER = ".sluice";

  private final ProjectSurroundings surroundings;
  private final Engine engine;
  private final NamedFlows namedFlows;
  private final ProjectDataflows dataflows;
  private final Alerts alerts;
  private volatile @Nullable Membership membership;

  private Project(ProjectSurroundings surroundings) {
    this.surroundings = surroundings;
    this.engine = new Engine(surroundings);
    this.namedFlows = new NamedFlows(surroundings.flows());
    this.dataflows = surroundings.openDataflows(engine, namedFlows);
    this.alerts = new Alerts(surroundings.settings().general().onFailure(), surroundings, engine);
    RangeWorker ranges = new RangeWorker(engine);
    provide(RangeWorker.class, ranges);
    service(Orders.class).register(Order.Kind.RANGE, ranges::perform);
    provide(
        Retries.class,
        new Retries(surroundings, engine, run -> load(home().resolve(run.file()), run.flow())));
  }

  /** Reads a folder's settings and finds its plug-ins. Connects to nothing yet. */
  public static Project open(Path folder, ProjectOptions options) {
    Path home = folder.toAbsolutePath().normalize();
    return open(home, home.resolve(STATE_FOLDER), Settings.read(home, options), options);
  }

  /**
   * Opens a folder with settings that come from elsewhere, and keeps Sluice's own files out of it.
   */
  public static Project open(
      Path home, Path stateFolder, Settings settings, ProjectOptions options) {
    return new Project(
        new ProjectSurroundings(home, stateFolder, settings, options, Libraries.open(home)));
  }

  /**
   * The nearest folder above a flow with {@code sluice.yaml}; or else the parent of {@code flows},
   * or its own folder.
   */
  public static Path homeOf(Path flowFileOrFolder) {
    Path path = flowFileOrFolder.toAbsolutePath().normalize();
    Path folder = Files.isDirectory(path) ? path : Objects.requireNonNull(path.getParent());
    for (Path above = folder; above != null; above = above.getParent()) {
      if (Files.isRegularFile(above.resolve(Settings.FILE))) {
        return above;
      }
    }
    Path parent = folder.getParent();
    return parent != null && folder.endsWith(FlowFolder.NAME) ? parent : folder;
  }

  /** Reads a file's only flow that can be run, and those that it calls. */
  public LoadedFlow load(Path flowFile) {
    return load(flowFile, null);
  }

  /** Like {@link #load(Path)}, with a name that chooses among the flows of a JSON file. */
  public LoadedFlow load(Path flowFile, @Nullable String name) {
    return surroundings.flows().load(flowFile.toAbsolutePath().normalize(), name);
  }

  /** Reads a flow that is given as plain values, in the shape of the YAML notation. */
  public LoadedFlow load(String name, Map<String, Object> document) {
    return surroundings.flows().load(Element.of(document, Place.of(name)), name);
  }

  /** Reads the flow of that name, wherever its file is. */
  public LoadedFlow named(String name) {
    return surroundings.flows().named(name);
  }

  /** Changes each flow file as it is read, as a test does to replace steps. Call it first. */
  public void rewrite(UnaryOperator<FlowFile> change) {
    surroundings.flows().rewrite(change);
  }

  public Path home() {
    return surroundings.home();
  }

  /** The time, in the project's zone. */
  public Clock clock() {
    return surroundings.clock();
  }

  public HttpSettings httpSettings() {
    return surroundings.settings().general().http();
  }

  public List<Path> flowFiles() {
    return surroundings.folder().files();
  }

  /** Every problem of every flow and connection. */
  public List<Problem> check() {
    List<Problem> problems = new ArrayList<>(surroundings.flows().checkAll());
    alerts
        .problem(namedFlows)
        .ifPresent(text -> problems.add(new Problem(Place.of(Settings.FILE), text)));
    return problems;
  }

  /** Every problem of one file's flows, and of those that they call. */
  public List<Problem> check(Path flowFile) {
    FlowFiles flows = surroundings.flows();
    return flows.problemsOf(flows.current(flowFile.toAbsolutePath().normalize()));
  }

  /** What the nodes of a sound file have to tell, such as when they are due. */
  public List<String> explain(Path flowFile) {
    FlowFile file = surroundings.flows().current(flowFile.toAbsolutePath().normalize()).file();
    List<String> lines = new ArrayList<>();
    for (FlowNode node : file == null ? List.<FlowNode>of() : file.runnableNodes()) {
      if (node.options() instanceof Explained explained) {
        lines.add(node.label() + ": " + explained.explain(surroundings.clock()));
      }
    }
    return lines;
  }

  /** What will run but may not be meant, in flow files that have no problems. */
  public List<Problem> warnings(List<Path> flowFiles) {
    MixedCommits mixed = new MixedCommits(surroundings.settings().connections());
    RepeatedRows repeated = new RepeatedRows(surroundings.service(Connections.class));
    Problems warnings = new Problems();
    Settings.Document general = surroundings.settings().general();
    if (general.state() != null && general.credentialSecret() == null) {
      warnings.add(
          Place.of(Settings.FILE),
          "Only the machine that has stored a failed run's input or a job's parameters can decrypt them, until all machines know one key. "
              + Vault.SECRET_REMEDY);
    }
    for (Path file : flowFiles) {
      for (Collection<LoadedFlow> run :
          surroundings.flows().runsOf(file.toAbsolutePath().normalize())) {
        warnings.addAll(mixed.find(run));
        warnings.addAll(repeated.find(run));
      }
    }
    return warnings.list();
  }

  /** A flow file as it is written and as it is read, whatever its problems. */
  public FlowSource source(Path flowFile) {
    return surroundings.flows().source(flowFile.toAbsolutePath().normalize());
  }

  public Drafts drafts() {
    return new Drafts(surroundings);
  }

  /** Opens the project once more, for a look at its data that changes nothing. */
  public Trial trial() {
    return new Trial(home(), surroundings.settings(), surroundings.environment());
  }

  /** The names of its connections of a kind that is no database. */
  public List<String> connectionNames(Class<? extends Record> type) {
    return List.copyOf(surroundings.others().namesOf(type));
  }

  /** The names of its databases, and of all connections whose settings are at fault. */
  public List<String> connectionNames() {
    Set<String> sound = service(Connections.class).names();
    return Stream.concat(sound.stream(), surroundings.settings().faults().keySet().stream())
        .sorted()
        .toList();
  }

  /** Blanks out the project's passwords. */
  public String hideSecrets(String text) {
    return surroundings.secrets().hide(text);
  }

  public NodeCatalog catalog() {
    return surroundings.catalog();
  }

  /** Something that the whole project shares. */
  public <T> T service(Class<T> type) {
    return surroundings.service(type);
  }

  /** Gives nodes a service, such as the routes of a server. */
  public <T> void provide(Class<T> type, T service) {
    surroundings.provide(type, service);
  }

  /** Starts a run, with the flow's parameters overridden by those given. */
  public Launch start(LoadedFlow flow, Map<String, Object> parameters, Message first) {
    return start(flow, parameters, first, outcome -> {});
  }

  /**
   * Likewise, and tells how each file of a hot folder ended. Rows in a result are the hearer's to
   * close.
   */
  public Launch start(
      LoadedFlow flow, Map<String, Object> parameters, Message first, Consumer<Outcome> eachEvent) {
    return start(flow, parameters, first, eachEvent, Cause.COMMAND);
  }

  /** Likewise, for another cause than a command. */
  public Launch start(
      LoadedFlow flow,
      Map<String, Object> parameters,
      Message first,
      Consumer<Outcome> eachEvent,
      Cause cause) {
    return engine.launcher().start(flow, parameters, first, eachEvent, cause);
  }

  public ProjectDataflows dataflows() {
    return dataflows;
  }

  /** Makes this process the project's one server. Comes before {@link #listen}. */
  public void serveAlone() {
    Membership.refuseOthers(surroundings);
  }

  /**
   * Makes this process one of a cluster. Comes before {@link #listen}.
   *
   * @param isServer whether its triggers may open ports
   */
  public void join(Function<Cluster.Member, Cluster> joining, boolean isServer) {
    Membership joined = new Membership(surroundings, engine, dataflows.clustered(), joining);
    engine.roles().join(joined.cluster(), isServer);
    membership = joined;
  }

  /** Takes up what earlier processes have left. Call it once the flows have started. */
  public void catchUp(Deployment deployment) {
    Membership joined = membership;
    if (joined != null) {
      joined.start(deployment);
      return;
    }
    dataflows.served().resumeJobs();
    // Finds the runs that the last process left behind, of which onFailure is to hear.
    service(History.class).catchUp();
  }

  /** Whether the other processes have taken this one for dead. It is then of no more use. */
  public boolean isExpelled() {
    return surroundings.bookkeeper().claims().areLost();
  }

  /** Turns to serving: the triggers of each file that is then deployed start runs by themselves. */
  public Deployment listen() {
    Deployment deployment =
        new Deployment(engine, surroundings.flows(), namedFlows, dataflows.served(), home());
    new Expectations(deployment::flows, service(History.class), alerts).watch(engine);
    return deployment;
  }

  /** Gives runs under way 30 s to end, rolls the rest back, and stops all nodes. */
  @Override
  public void close() {
    try (surroundings;
        Membership joined = membership) {
      if (joined != null) {
        joined.drain();
      }
      alerts.finish();
      dataflows.closeWith(engine::close);
    }
  }
}
