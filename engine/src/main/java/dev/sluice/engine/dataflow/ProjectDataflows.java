package dev.sluice.engine.dataflow;

import dev.sluice.api.FlowException;
import dev.sluice.api.dataflow.DataflowRefusal;
import dev.sluice.api.dataflow.DataflowState;
import dev.sluice.api.dataflow.DataflowStatus;
import dev.sluice.api.dataflow.Dataflows;
import dev.sluice.api.value.Values;
import dev.sluice.engine.graph.Flow;
import dev.sluice.engine.graph.LoadedFlow;
import dev.sluice.engine.orders.Cluster;
import dev.sluice.engine.state.Mailbox;
import dev.sluice.engine.state.StateDatabase;
import dev.sluice.engine.state.StoredValues;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * The dataflows of an open project. A job runs in the process that starts it, and a flow that
 * listens in the server. Every process of the project sees them all, and can stop them.
 */
public final class ProjectDataflows implements Dataflows {
  /** Most stops take far less, and their caller can then start the dataflow again at once. */
  private static final Duration STOP_PATIENCE = Duration.ofSeconds(5);

  private final Workshop workshop;
  private final DataflowStore store;
  private final RemoteDataflows remote;
  private final Holdings holdings;
  private final ServedDataflows served;
  private final ClusterDataflows clustered;

  public ProjectDataflows(Workshop workshop, StateDatabase database, Mailbox mailbox) {
    this.workshop = workshop;
    this.store = new DataflowStore(database, workshop.surroundings().saver(), mailbox);
    this.holdings = new Holdings(workshop, store, mailbox);
    this.served = new ServedDataflows(workshop, store, holdings);
    this.clustered = new ClusterDataflows(workshop, store, holdings, served);
    this.remote = new RemoteDataflows(mailbox, this, workshop.seal(), workshop.profile());
  }

  @Override
  public List<DataflowState> states() {
    return workshop.flows().names().stream().map(this::state).toList();
  }

  @Override
  public DataflowState state(String name) {
    Owned own = holdings.get(name);
    if (own != null) {
      return own.state();
    }
    FlowSummary flow = workshop.flows().summary(name);
    StoredDataflow stored = store.current(name);
    DataflowState state = stored.state();
    if (isRunBySomebody(state)) {
      return withDurationUntilNow(stored).state();
    }
    boolean wasOtherKind = flow.listens() == (stored.job() != null);
    if (flow.problem() == null) {
      return wasOtherKind ? StoredDataflow.edited(name).state() : state;
    }
    String problem = workshop.describe(new FlowException(flow.problem()));
    return state.message() == null
        ? stored.with(state.status(), problem, state.timeStamp()).state()
        : state;
  }

  private static boolean isRunBySomebody(DataflowState state) {
    return state.status().isActive() && state.status() != DataflowStatus.DISCONNECTED;
  }

  /** An owner stores a job's metrics only when its rows change. */
  private static StoredDataflow withDurationUntilNow(StoredDataflow stored) {
    DataflowState.Metrics metrics = stored.state().metrics();
    if (metrics == null || stored.status() != DataflowStatus.RUNNING) {
      return stored;
    }
    long millis = System.currentTimeMillis() - stored.state().timeStamp();
    return stored.withMetrics(new DataflowState.Metrics(millis, metrics.rows()));
  }

  @Override
  public DataflowState start(String name, Map<String, Object> parameters, boolean resetOrigin) {
    FlowSummary flow = workshop.flows().summary(name);
    if (flow.listens()) {
      return startListening(name, parameters, resetOrigin);
    }
    refuseIfRunning(name);
    checkParameters(name, parameters);
    String sealed = workshop.seal().seal(name, parameters);
    if (holdings.get(name) instanceof Job last && last.isEnding()) {
      last.ended().join();
    }
    Lifecycle lifecycle =
        holdings
            .take(name, () -> refuseIfRunning(name))
            .orElseThrow(() -> Owned.cannot("start", state(name)));
    JobOrder order =
        new JobOrder(UUID.randomUUID().toString(), sealed, resetOrigin, workshop.profile(), false);
    lifecycle.amend(stored -> stored.withJob(order).withMetrics(null).withRetry(0, 0));
    Optional<Cluster> cluster = workshop.engine().roles().cluster();
    // A worker that was given one flow file has no queue for the others.
    if (cluster.isPresent() && workshop.flows().isServed(name)) {
      return clustered.handOver(lifecycle, cluster.get());
    }
    Job job = holdings.begin(lifecycle, DataflowStatus.STARTING);
    served.followAfter(job, name);
    return job.start();
  }

  /** Like {@link #start}, but leaves it to the project's server. Empty if none runs. */
  public Optional<DataflowState> startInServer(
      String name, Map<String, Object> parameters, boolean resetOrigin) {
    return remote.start(Mailbox.SERVER, name, parameters, resetOrigin);
  }

  private void refuseIfRunning(String name) {
    DataflowState state = state(name);
    if (isRunBySomebody(state)) {
      throw Owned.cannot("start", state);
    }
  }

  private void checkParameters(String name, Map<String, Object> parameters) {
    LoadedFlow flow;
    try {
      flow = workshop.flows().load(name);
    } catch (FlowException invalid) {
      // The start meets the same problem, and shows it in the state.
      return;
    }
    try {
      StoredValues.write(flow.flow().parametersWith(parameters));
    } catch (FlowException e) {
      throw new DataflowRefusal(DataflowRefusal.Kind.WRONG_PARAMETERS, workshop.describe(e));
    }
  }

  private DataflowState startListening(
      String name, Map<String, Object> parameters, boolean resetOrigin) {
    if (!parameters.isEmpty()) {
      throw new DataflowRefusal(
          DataflowRefusal.Kind.WRONG_PARAMETERS,
          "The dataflow \""
              + name
              + "\" has a trigger, and listens with the parameters in its file. Start it without any.");
    }
    Owned own = holdings.get(name);
    if (own instanceof ListeningFlow flow) {
      return flow.start(resetOrigin);
    }
    if (own != null) {
      throw Owned.cannot("start", own.state());
    }
    return remote
        .start(DataflowStore.address(name), name, parameters, resetOrigin)
        .orElseGet(() -> changeUnserved(name, "start", flow -> flow.start(resetOrigin)));
  }

  @Override
  public DataflowState stop(String name) {
    Owned own = holdings.get(name);
    if (own != null) {
      return awaitStop(own);
    }
    boolean listens = workshop.flows().summary(name).listens();
    return remote
        .stop(name)
        .orElseGet(
            () ->
                listens
                    ? changeUnserved(name, "stop", ProjectDataflows::awaitStop)
                    : stopOrphan(name));
  }

  @Override
  public DataflowState stop(String name, Map<String, Object> parameters, boolean resetOrigin) {
    if (!parameters.isEmpty()) {
      refuseUnlessRunsWith(name, parameters);
    }
    DataflowState state = stop(name);
    if (resetOrigin) {
      if (state.status() != DataflowStatus.STOPPED) {
        throw Owned.cannot("reset", state);
      }
      workshop.resetOrigin(workshop.flows().load(name), () -> refuseIfRunning(name));
    }
    return state;
  }

  private void refuseUnlessRunsWith(String name, Map<String, Object> parameters) {
    checkParameters(name, parameters);
    store.flush();
    StoredDataflow stored = store.current(name);
    if (!stored.status().isActive()) {
      throw Owned.cannot("stop", state(name));
    }
    JobOrder job = stored.job();
    Flow flow = workshop.flows().load(name).flow();
    Map<String, Object> running =
        flow.parametersWith(job == null ? Map.of() : workshop.seal().open(name, job.parameters()));
    Map<String, Object> wanted = flow.parametersWith(parameters);
    for (String key : parameters.keySet()) {
      if (!Values.text(wanted.get(key)).equals(Values.text(running.get(key)))) {
        throw new DataflowRefusal(
            DataflowRefusal.Kind.WRONG_PARAMETERS,
            "The dataflow \"%s\" runs with another \"%s\", so it was not stopped."
                .formatted(name, key));
      }
    }
  }

  private static DataflowState awaitStop(Owned own) {
    DataflowState stopped =
        own.stop()
            .copy()
            .completeOnTimeout(null, STOP_PATIENCE.toMillis(), TimeUnit.MILLISECONDS)
            .join();
    return stopped == null ? own.state() : stopped;
  }

  private DataflowState changeUnserved(
      String name, String verb, Function<ListeningFlow, DataflowState> change) {
    ListeningFlow flow =
        new ListeningFlow(
            workshop,
            holdings.take(name, () -> {}).orElseThrow(() -> Owned.cannot(verb, state(name))));
    try {
      return change.apply(flow);
    } finally {
      flow.release();
    }
  }

  /** Keeps a job whose process has ended from resuming. */
  private DataflowState stopOrphan(String name) {
    Lifecycle lifecycle =
        holdings.take(name, () -> {}).orElseThrow(() -> Owned.cannot("stop", state(name)));
    try {
      if (!lifecycle.current().awaitsProcess()) {
        throw Owned.cannot("stop", state(name));
      }
      // It may be a flow that listens, in a file that cannot be read now.
      lifecycle.amend(
          stored ->
              stored.job() == null
                  ? stored.withHalt(true)
                  : stored.withJob(stored.job().withoutParameters()));
      return lifecycle.move(DataflowStatus.STOPPING, DataflowStatus.STOPPED);
    } finally {
      lifecycle.release();
    }
  }

  @Override
  public Subscription subscribe(Consumer<DataflowState> listener) {
    return holdings.subscribe(listener);
  }

  /** The part that a server plays. */
  public ServedDataflows served() {
    return served;
  }

  /** The part that a process of a cluster plays. */
  public ClusterDataflows clustered() {
    return clustered;
  }

  /** The jobs that this process is running, each with its end. */
  public Map<String, CompletableFuture<DataflowState>> jobs() {
    return holdings.jobs();
  }

  /** Begins no more attempts, lets the engine close, and leaves what is still active to resume. */
  public void closeWith(Runnable closeEngine) {
    holdings.closeWith(closeEngine);
  }
}
