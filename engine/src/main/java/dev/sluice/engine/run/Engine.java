package dev.sluice.engine.run;

import dev.sluice.api.Daemons;
import dev.sluice.api.FlowException;
import dev.sluice.api.LogLevel;
import dev.sluice.api.dataflow.DataflowRefusal;
import dev.sluice.engine.graph.Flow;
import dev.sluice.engine.graph.FlowFile;
import dev.sluice.engine.graph.LoadedFlow;
import dev.sluice.engine.history.Meters;
import dev.sluice.engine.history.Trace;
import dev.sluice.engine.log.LogLine;
import dev.sluice.engine.orders.NotNow;
import dev.sluice.engine.orders.Order;
import dev.sluice.engine.orders.Task;
import dev.sluice.engine.secrets.Secrets;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Starts and stops a project's flow files, and has the threads that their runs share. */
public final class Engine implements AutoCloseable {
  private static final Duration CANCEL_EVERY = Duration.ofMillis(200);

  private final Surroundings surroundings;
  private final ExecutorService workers =
      Executors.newCachedThreadPool(Daemons.named("sluice-worker"));
  private final ScheduledThreadPoolExecutor timers =
      new ScheduledThreadPoolExecutor(1, Daemons.named("sluice-timer"));
  private final Map<String, LiveFile> files = new ConcurrentHashMap<>();
  private final Set<String> halted = ConcurrentHashMap.newKeySet();
  private final Launcher launcher = new Launcher(this);
  private final Roles roles;
  private volatile boolean listening;
  private boolean recovered;

  public Engine(Surroundings surroundings) {
    this.surroundings = surroundings;
    this.roles = new Roles(surroundings);
    timers.setRemoveOnCancelPolicy(true);
  }

  /** Lets the triggers of the files deployed from now on start runs by themselves. */
  public void listen() {
    listening = true;
  }

  public Launcher launcher() {
    return launcher;
  }

  /**
   * Stops the nodes of a flow that listens, also through later deploys, and rolls its runs back.
   * Completes when they have ended.
   */
  public CompletableFuture<?> halt(String flow) {
    return halted.add(flow)
        ? forAll(file -> file.halt(flow))
        : CompletableFuture.completedFuture(null);
  }

  /** Undoes {@link #halt}. Completes when the nodes have started. */
  public CompletableFuture<?> resume(String flow) {
    return halted.remove(flow)
        ? forAll(file -> file.resume(flow))
        : CompletableFuture.completedFuture(null);
  }

  public Roles roles() {
    return roles;
  }

  /** Becomes the leader of flows in a cluster, or ceases to be. Completes when their nodes know. */
  public CompletableFuture<?> lead(List<String> flows, boolean leads) {
    flows.forEach(flow -> roles.setLeads(flow, leads));
    return forAll(file -> file.followLead(flows));
  }

  /** Has a shared trigger perform an order. */
  public Task passToTrigger(Order order) {
    return files.values().stream()
        .filter(file -> file.runs(order.flow()))
        .findFirst()
        .orElseThrow(() -> new NotNow("The flow does not run here."))
        .passToTrigger(order);
  }

  /** Why a node of a flow could not start, if one could not. */
  public Optional<String> startFault(String fileName, String flow) {
    return Optional.ofNullable(files.get(fileName))
        .flatMap(file -> file.startFaults(flow).findFirst());
  }

  boolean isHalted(Flow flow) {
    return halted.contains(flow.name()) && flow.listens();
  }

  /** Restarts a flow's nodes, which may hold messages of a stopped run, unless others use them. */
  public void dropParkedMessages(LoadedFlow loaded) {
    LiveFile file = files.get(loaded.file().name());
    if (file != null) {
      file.restartIfUnused(loaded.flow().id());
    }
  }

  /** Calls back on the timer's thread if the flow has a timeout, once that is over. */
  @Nullable Future<?> limitTime(Flow flow, Consumer<FlowException> stop) {
    Duration timeout = flow.policy().timeout();
    if (timeout == null || timers.isShutdown()) {
      return null;
    }
    return timers.schedule(
        () -> stop.accept(Interruption.timeout(flow)), timeout.toMillis(), TimeUnit.MILLISECONDS);
  }

  /**
   * Starts a file's nodes, or replaces those of its last version. Completes when they have started.
   */
  public synchronized CompletableFuture<?> deploy(FlowFile file, DeployType type) {
    if (!recovered) {
      surroundings
          .bookkeeper()
          .recover()
          .forEach(left -> log(LogLevel.WARN, "recovery", left.reason()));
      recovered = true;
    }
    surroundings.secrets().addAll(file.secrets());
    return files.computeIfAbsent(file.name(), unused -> new LiveFile(this)).deploy(file, type);
  }

  /** Stops a file's nodes until its next deploy. Completes when they no longer listen. */
  public CompletableFuture<?> suspend(String fileName) {
    LiveFile file = files.get(fileName);
    return file == null ? CompletableFuture.completedFuture(null) : file.suspend();
  }

  /** Like {@link #suspend}, for a file that is gone. */
  public CompletableFuture<?> remove(String fileName) {
    LiveFile file = files.get(fileName);
    return file == null ? CompletableFuture.completedFuture(null) : file.remove();
  }

  /** Frees the context of flows that have just been deleted from a file. */
  public void forget(String fileName, Set<String> flowIds) {
    LiveFile file = files.get(fileName);
    if (file != null) {
      file.forget(flowIds);
    }
  }

  public Meters meters() {
    return surroundings.recorder().meters();
  }

  /** Presses the button of a node. Completes with whether there is one. */
  public CompletableFuture<Boolean> press(String nodeId, Map<String, Object> body) {
    return files.values().stream()
        .filter(file -> file.has(nodeId))
        .findFirst()
        .map(file -> file.press(nodeId, body))
        .orElse(CompletableFuture.completedFuture(false));
  }

  /** Throws if a flow is stopped, and so cannot be launched. */
  public void requireStarted(LoadedFlow loaded) {
    LiveFile file = files.get(loaded.file().name());
    if ((file != null && file.isSuspended()) || isHalted(loaded.flow())) {
      throw new DataflowRefusal(
          DataflowRefusal.Kind.WRONG_STATE,
          "The flow \"" + loaded.name() + "\" is stopped. Start it first.");
    }
  }

  /** The running file of a flow, which is started if need be. Throws if the flow is stopped. */
  synchronized LiveFile live(LoadedFlow loaded) {
    String name = loaded.file().name();
    if (!files.containsKey(name)) {
      var unused = deploy(loaded.file(), DeployType.FULL);
    }
    requireStarted(loaded);
    return Objects.requireNonNull(files.get(name));
  }

  public boolean isListening() {
    return listening;
  }

  Surroundings surroundings() {
    return surroundings;
  }

  /** Threads for work that blocks. */
  public Executor workers() {
    return workers;
  }

  /** One thread, for work that does not block. */
  public ScheduledExecutorService timers() {
    return timers;
  }

  /**
   * Repeats an attempt to cancel. A database ignores one that comes just before its statement, as
   * while the connection is being opened.
   */
  void cancelAgain(Runnable attempt) {
    try {
      var unused = timers.schedule(attempt, CANCEL_EVERY.toMillis(), TimeUnit.MILLISECONDS);
    } catch (RejectedExecutionException closed) {
      // Nothing waits for the statement any more.
    }
  }

  void log(LogLevel level, String source, String text) {
    surroundings.log(new LogLine(level, source, surroundings.secrets().hide(text)));
  }

  /** Logs a line of a run, if there is one, and keeps it in its history. */
  void log(LogLevel level, String source, String text, @Nullable Trace run) {
    if (run == null) {
      log(level, source, text);
      return;
    }
    String hidden = run.secrets().hide(Secrets.hideFields(text));
    if (level != LogLevel.DEBUG) {
      run.log(level, source, hidden);
    }
    surroundings.log(new LogLine(level, source, hidden, run.start().flow().name(), run.id()));
  }

  /** Stops listening, gives runs their time to end, rolls the rest back, and stops all nodes. */
  @Override
  public void close() {
    // One file's runs may call another's flows, so none stops before all are quiet.
    awaitAll(LiveFile::quiesce);
    awaitAll(LiveFile::stop);
    timers.shutdownNow();
    // Idle workers end by themselves, and a straggler must still be able to hand in its result.
  }

  private void awaitAll(Function<LiveFile, CompletableFuture<?>> action) {
    forAll(action)
        .completeOnTimeout(
            null, ActiveScopes.GRACE.plusSeconds(5).toMillis(), TimeUnit.MILLISECONDS)
        .join();
  }

  private CompletableFuture<?> forAll(Function<LiveFile, CompletableFuture<?>> action) {
    return CompletableFuture.allOf(
        files.values().stream().map(action).toArray(CompletableFuture[]::new));
  }
}
