package dev.sluice.engine.run;

import dev.sluice.api.FlowException;
import dev.sluice.api.LogLevel;
import dev.sluice.api.cluster.Crew;
import dev.sluice.api.context.Context;
import dev.sluice.api.context.ContextLevel;
import dev.sluice.api.context.Contexts;
import dev.sluice.api.node.Caller;
import dev.sluice.api.node.Delivery;
import dev.sluice.api.node.NodeContext;
import dev.sluice.api.node.NodeInfo;
import dev.sluice.api.node.Timer;
import dev.sluice.api.node.Watch;
import dev.sluice.api.progress.EventQueue;
import dev.sluice.api.progress.Ledger;
import dev.sluice.engine.graph.Container;
import dev.sluice.engine.log.Monitor;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What one running node may ask of its flow. */
final class NodeServices implements NodeContext {
  private final LiveNode node;
  private final Set<Alarm> alarms = new HashSet<>();
  private final Set<String> peersUsed = new HashSet<>();

  private final List<TriggerLedger> ledgers = new ArrayList<>(0);

  NodeServices(LiveNode node) {
    this.node = node;
  }

  @Override
  public NodeInfo info() {
    return node.node().info();
  }

  @Override
  public Clock clock() {
    return engine().surroundings().clock();
  }

  @Override
  public boolean isListening() {
    return node.isListening();
  }

  @Override
  public boolean isInCluster() {
    return engine().roles().cluster().isPresent();
  }

  @Override
  public Optional<Crew> crew() {
    return Optional.ofNullable(node.crew());
  }

  @Override
  public @Nullable Object environment(String name) {
    return node.node().container().variable(info(), name);
  }

  @Override
  public Context context(ContextLevel level, @Nullable String store) {
    return service(Contexts.class).open(owner(level), store);
  }

  private String owner(ContextLevel level) {
    Container flow = node.node().container().flow();
    Container around = flow.parent();
    return switch (level) {
      case NODE -> info().id() + ":" + flow.id();
      case FLOW -> flow.id();
      case PARENT_FLOW ->
          flow.kind() == Container.Kind.SUBFLOW && around != null ? around.flow().id() : flow.id();
      case GLOBAL -> Contexts.GLOBAL;
    };
  }

  @Override
  public Delivery begin() {
    return node.beginRun(null, null);
  }

  @Override
  public Delivery begin(Caller caller) {
    return node.beginRun(null, new Errand(caller));
  }

  @Override
  public Ledger ledger(String kind, String reads) {
    return keep(new TriggerLedger(node, kind, reads));
  }

  @Override
  public EventQueue eventQueue(String name) {
    TriggerLedger ledger = keep(TriggerQueue.ledgerOf(node, name));
    return new TriggerQueue(name, ledger, engine().surroundings().bookkeeper().events());
  }

  /** Has a ledger given up when the node stops, at the latest. */
  TriggerLedger keep(TriggerLedger ledger) {
    ledgers.add(ledger);
    return ledger;
  }

  void forget(TriggerLedger ledger) {
    ledgers.remove(ledger);
  }

  @Override
  public <T> void blocking(Supplier<T> work, Consumer<T> then, Consumer<FlowException> failed) {
    node.file()
        .executor()
        .offload(
            () -> {
              Runnable next = attempt(work, then, failed);
              return () -> node.guarded(node.isStopped() ? () -> {} : next);
            });
  }

  private <T> Runnable attempt(Supplier<T> work, Consumer<T> then, Consumer<FlowException> failed) {
    try {
      T result = work.get();
      return () -> then.accept(result);
    } catch (RuntimeException | Error e) {
      return () -> failed.accept(node.blame(e));
    }
  }

  @Override
  public void execute(Runnable task) {
    node.file().executor().execute(() -> node.guarded(task));
  }

  @Override
  public Timer after(Duration delay, Runnable task) {
    Alarm alarm = new Alarm(task, false);
    return alarm.setBy(engine().timers().schedule(alarm::ring, nanos(delay), TimeUnit.NANOSECONDS));
  }

  @Override
  public Timer every(Duration period, Runnable task) {
    Alarm alarm = new Alarm(task, true);
    long nanos = Math.max(nanos(period), TimeUnit.MILLISECONDS.toNanos(1));
    return alarm.setBy(
        engine().timers().scheduleAtFixedRate(alarm::ring, nanos, nanos, TimeUnit.NANOSECONDS));
  }

  private static long nanos(Duration duration) {
    return TimeUnit.NANOSECONDS.convert(duration);
  }

  @Override
  public void status(Map<String, Object> status) {
    node.file().watchers().tellStatus(node, status);
    if (!node.isStopped()) {
      showBadge(status);
    }
  }

  /** A node that a deploy has replaced leaves the badge to its successor. */
  private void showBadge(Map<String, Object> status) {
    List<LiveNode> current = node.file().node(node.id());
    if (current.isEmpty() || current.get(0) == node) {
      service(Monitor.class).status(node.node().place().file(), info(), status);
    }
  }

  @Override
  public void debug(String property, @Nullable Object topic, @Nullable Object value) {
    service(Monitor.class).debug(node.node().place().file(), info(), property, topic, value);
  }

  @Override
  public void log(LogLevel level, String text) {
    StepScope handling = node.file().executor().isCurrent() ? node.gauges().handling : null;
    if (handling == null) {
      engine().log(level, node.label(), text);
    } else {
      handling.log(level, text);
    }
  }

  @Override
  public void watch(Watch watch) {
    node.file().watchers().add(node, watch);
  }

  @Override
  public <T> Optional<T> peer(String id, Class<T> type) {
    peersUsed.add(id);
    return node.file().nodes(List.of(id)).stream()
        .map(LiveNode::receiver)
        .filter(type::isInstance)
        .map(type::cast)
        .findFirst();
  }

  @Override
  public <T> T shared(Class<T> type, Supplier<T> factory) {
    return node.file().shared(type, factory);
  }

  @Override
  public <T> T service(Class<T> type) {
    return engine().surroundings().service(type);
  }

  Stream<TriggerLedger> ledgers() {
    return ledgers.stream();
  }

  Set<String> peersUsed() {
    return peersUsed;
  }

  void start() {
    showBadge(Map.of());
    service(Contexts.class).restart(owner(ContextLevel.NODE));
  }

  void stop(boolean removed) {
    showBadge(Map.of());
    List.copyOf(alarms).forEach(Alarm::cancel);
    ledgers.forEach(TriggerLedger::release);
    node.file().watchers().remove(node);
    if (removed) {
      service(Contexts.class).delete(owner(ContextLevel.NODE));
    }
  }

  private Engine engine() {
    return node.file().engine();
  }

  private final class Alarm implements Timer {
    private final Runnable task;
    private final boolean repeats;
    private final AtomicBoolean queued = new AtomicBoolean();
    private @Nullable Future<?> scheduled;

    Alarm(Runnable task, boolean repeats) {
      this.task = task;
      this.repeats = repeats;
    }

    Timer setBy(Future<?> future) {
      scheduled = future;
      alarms.add(this);
      if (node.isStopped()) {
        cancel();
      }
      return this;
    }

    /**
     * Queues the task, unless its last turn is still queued: a busy flow must not pile up ticks.
     */
    void ring() {
      if (queued.compareAndSet(false, true)) {
        execute(this::fire);
      }
    }

    private void fire() {
      queued.set(false);
      if (repeats ? alarms.contains(this) : alarms.remove(this)) {
        task.run();
      }
    }

    @Override
    public void cancel() {
      if (alarms.remove(this) && scheduled != null) {
        scheduled.cancel(false);
      }
    }
  }
}
