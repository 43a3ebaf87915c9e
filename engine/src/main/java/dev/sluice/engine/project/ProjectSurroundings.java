package dev.sluice.engine.project;

import dev.sluice.api.FlowException;
import dev.sluice.api.LogLevel;
import dev.sluice.api.ProjectFolder;
import dev.sluice.api.ServedHost;
import dev.sluice.api.context.Contexts;
import dev.sluice.api.dataflow.Dataflows;
import dev.sluice.api.documents.DocumentStores;
import dev.sluice.api.option.NamedConnection;
import dev.sluice.api.progress.SetAsideEvents;
import dev.sluice.api.transaction.FailedFiles;
import dev.sluice.api.transaction.Resource;
import dev.sluice.api.transaction.StoredSets;
import dev.sluice.engine.commit.Bookkeeper;
import dev.sluice.engine.context.ContextStores;
import dev.sluice.engine.credentials.CredentialStore;
import dev.sluice.engine.credentials.Vault;
import dev.sluice.engine.dataflow.FlowDirectory;
import dev.sluice.engine.dataflow.ParameterSeal;
import dev.sluice.engine.dataflow.ProjectDataflows;
import dev.sluice.engine.dataflow.Workshop;
import dev.sluice.engine.document.InvalidFlowException;
import dev.sluice.engine.document.Place;
import dev.sluice.engine.document.Problem;
import dev.sluice.engine.document.Problems;
import dev.sluice.engine.graph.Credentials;
import dev.sluice.engine.graph.LoadedFlow;
import dev.sluice.engine.graph.NodeCatalog;
import dev.sluice.engine.graph.Reading;
import dev.sluice.engine.history.History;
import dev.sluice.engine.history.Recorder;
import dev.sluice.engine.log.LogLine;
import dev.sluice.engine.log.Monitor;
import dev.sluice.engine.orders.Dispatcher;
import dev.sluice.engine.orders.Orders;
import dev.sluice.engine.remote.Mounts;
import dev.sluice.engine.run.Engine;
import dev.sluice.engine.run.Surroundings;
import dev.sluice.engine.secrets.Secrets;
import dev.sluice.engine.state.DocumentTables;
import dev.sluice.engine.state.DryRunSets;
import dev.sluice.engine.state.Mailbox;
import dev.sluice.engine.state.Saver;
import dev.sluice.engine.state.SetFolders;
import dev.sluice.engine.state.StateDatabase;
import dev.sluice.engine.state.StatePlace;
import dev.sluice.jdbc.Connections;
import java.io.IOException;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.ServiceLoader;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Gives runs what a project has. */
final class ProjectSurroundings implements Surroundings, AutoCloseable {
  private final Path home;
  private final Path stateFolder;
  private final Settings settings;
  private final ProjectOptions options;
  private final Clock clock;
  private final Secrets secrets;
  private final URLClassLoader libraries;
  private final Connections connections;
  private final NodeCatalog catalog;
  private final OtherConnections others;
  private final FlowFolder folder;
  private final FlowFiles flows;
  private final StateDatabase state;
  private final StateDatabase contextReader;
  private final Saver saver;
  private final History history;
  private final Bookkeeper bookkeeper;
  private final Mounts mounts;
  private final SetFolders sets;
  private final @Nullable DryRunSets dryRunSets;
  private final Mailbox mailbox;
  private final CredentialStore credentials;
  private final Map<Class<?>, Object> services = new ConcurrentHashMap<>();

  ProjectSurroundings(
      Path home,
      Path stateFolder,
      Settings settings,
      ProjectOptions options,
      URLClassLoader libraries) {
    this.home = home;
    this.stateFolder = stateFolder;
    this.settings = settings;
    this.options = options;
    this.libraries = libraries;
    this.clock =
        options.now() == null
            ? Clock.system(settings.general().timezone())
            : Clock.fixed(options.now(), settings.general().timezone());
    this.secrets = new Secrets(settings.secrets());
    secrets.addAll(Secrets.among(settings.general().globals()));
    secrets.addAll(Secrets.inEnvironment(options.environment()));
    this.connections =
        new Connections(settings.connections(), home, libraries, options.keepStaging());
    this.catalog = NodeCatalog.load(libraries);
    this.others = new OtherConnections(settings, catalog.connectionTypes());
    secrets.addAll(others.secrets());
    services.put(NamedConnection.Directory.class, others);
    services.put(ServedHost.class, ServedHost.LOOPBACK);
    this.folder = new FlowFolder(home);
    this.flows = new FlowFiles(folder, this::reading, connections.names(), others);
    StatePlace place = settings.statePlace(stateFolder, connections);
    StatePlace.Seat seat = place.takeSeat();
    services.put(StatePlace.class, place);
    this.state = seat.database();
    Vault vault = new Vault(stateFolder, settings.general().credentialSecret(), state);
    this.history =
        new History(
            new History.Setup(
                stateFolder,
                settings.general().history(),
                Clock.systemUTC(),
                options.profile(),
                options.now(),
                !options.dryRun(),
                warning -> log(new LogLine(LogLevel.WARN, "history", warning))),
            place.connectHistory(),
            vault,
            seat.roster());
    services.put(History.class, history);
    this.saver = new Saver(state, error -> log(new LogLine(LogLevel.ERROR, "state", error)));
    this.mounts = new Mounts(home, others::fileServer);
    ProjectFolder files = new ProjectFolder(home, null, mounts);
    this.bookkeeper = new Bookkeeper(stateFolder, seat, connections, files);
    this.mailbox =
        new Mailbox(
            state, bookkeeper.claims(), error -> log(new LogLine(LogLevel.ERROR, "state", error)));
    services.put(Bookkeeper.class, bookkeeper);
    services.put(Mailbox.class, mailbox);
    Orders orders = new Orders();
    services.put(Orders.class, orders);
    services.put(Dispatcher.class, orders);
    services.put(SetAsideEvents.class, bookkeeper.events());
    services.put(Monitor.class, Monitor.NONE);
    this.credentials =
        new CredentialStore(home, seat, vault, settings.general().credentialSecret());
    services.put(ProjectFolder.class, files);
    services.put(FailedFiles.class, new FailedFiles());
    services.put(CredentialStore.class, credentials);
    services.put(DocumentStores.class, new DocumentTables(state, clock));
    this.sets = new SetFolders(place, state, saver);
    this.dryRunSets = options.dryRun() ? new DryRunSets(stateFolder, sets) : null;
    services.put(StoredSets.class, dryRunSets == null ? sets : dryRunSets);
    // A read on SQLite's writing connection would wait for each commit. A server's sessions are
    // few.
    this.contextReader = seat.isShared() ? state : place.connect();
    services.put(
        Contexts.class,
        new ContextStores(
            settings.general().context(),
            contextReader,
            options.dryRun() ? Saver.discarding(state) : saver,
            !options.dryRun(),
            warning -> log(new LogLine(LogLevel.WARN, "context", warning))));
  }

  private Reading reading(Path file, Problems problems) {
    Consumer<String> unreadable = reason -> problems.add(Place.of(folder.display(file)), reason);
    return new Reading(
        catalog,
        options.environment(),
        FlowFolder.isJson(file) ? credentials.read(file, unreadable) : Credentials.NONE,
        home,
        settings.general().constants());
  }

  @Override
  public Saver saver() {
    return saver;
  }

  @Override
  public Bookkeeper bookkeeper() {
    return bookkeeper;
  }

  /** Sets up the project's dataflows, and offers them to nodes. */
  ProjectDataflows openDataflows(Engine engine, FlowDirectory directory) {
    String profile = Objects.requireNonNullElse(options.profile(), "");
    Workshop workshop =
        new Workshop(engine, this, directory, new ParameterSeal(credentials.vault()), profile);
    ProjectDataflows dataflows = new ProjectDataflows(workshop, state, mailbox);
    services.put(Dataflows.class, dataflows);
    services.put(FlowDirectory.class, directory);
    return dataflows;
  }

  @Override
  public Recorder recorder() {
    return history.recorder();
  }

  @Override
  public boolean isDryRun() {
    return options.dryRun();
  }

  OtherConnections others() {
    return others;
  }

  Settings settings() {
    return settings;
  }

  FlowFiles flows() {
    return flows;
  }

  FlowFolder folder() {
    return folder;
  }

  <T> void provide(Class<T> type, T service) {
    services.put(type, service);
  }

  NodeCatalog catalog() {
    return catalog;
  }

  @Override
  public Path home() {
    return home;
  }

  @Override
  public Path stateFolder() {
    return stateFolder;
  }

  @Override
  public Clock clock() {
    return clock;
  }

  @Override
  public Map<String, Object> globals() {
    return settings.general().globals();
  }

  @Override
  public Map<String, String> environment() {
    return options.environment();
  }

  @Override
  public Secrets secrets() {
    return secrets;
  }

  @Override
  public Resource<?> connection(String name) {
    List<Problem> faults = others.faults().get(name);
    if (faults != null) {
      throw new InvalidFlowException(faults);
    }
    return connections.resource(name);
  }

  @Override
  public LoadedFlow flow(String name) {
    return flows.named(name);
  }

  @Override
  public <T> T service(Class<T> type) {
    return type.cast(
        type.isInstance(connections)
            ? connections
            : services.computeIfAbsent(type, this::provided));
  }

  private Object provided(Class<?> type) {
    return ServiceLoader.load(type, libraries)
        .findFirst()
        .orElseThrow(() -> new FlowException("No jar provides " + type.getName() + "."));
  }

  @Override
  public void log(LogLine line) {
    options.log().accept(line);
    service(Monitor.class).log(line);
  }

  @Override
  public void close() {
    try (libraries;
        mounts;
        connections;
        contextReader;
        state;
        bookkeeper;
        sets;
        dryRunSets;
        history) {
      mailbox.close();
      saver.close();
    } catch (IOException e) {
      throw FlowException.io("close", "the jars in lib", e);
    }
  }
}
