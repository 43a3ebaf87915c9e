package dev.sluice.engine.project;

import dev.sluice.api.Daemons;
import dev.sluice.api.FlowException;
import dev.sluice.api.LogLevel;
import dev.sluice.api.node.Outage;
import dev.sluice.engine.credentials.CredentialStore;
import dev.sluice.engine.dataflow.ClusterDataflows;
import dev.sluice.engine.document.InvalidFlowException;
import dev.sluice.engine.document.Place;
import dev.sluice.engine.files.Recovery;
import dev.sluice.engine.history.History;
import dev.sluice.engine.log.LogLine;
import dev.sluice.engine.orders.Cluster;
import dev.sluice.engine.orders.Dispatcher;
import dev.sluice.engine.orders.NotNow;
import dev.sluice.engine.orders.Order;
import dev.sluice.engine.orders.Orders;
import dev.sluice.engine.orders.Task;
import dev.sluice.engine.run.Engine;
import dev.sluice.engine.state.Mailbox;
import dev.sluice.engine.state.SharedState;
import dev.sluice.engine.state.StatePlace;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

/** Makes an open project one of the processes of a cluster. */
final class Membership implements AutoCloseable {
  private static final Duration BETWEEN_LOOKS = Duration.ofMillis(250);
  private static final Duration BETWEEN_ROUNDS = Duration.ofSeconds(5);

  /** The claim of a server that is in no cluster. */
  private static final String SOLE_SERVER = "sole server";

  private static final String UNSOUND = "The process is ending, or cannot reach its state.";
  private static final Duration ADDRESS_PATIENCE = Duration.ofSeconds(2);

  private final ProjectSurroundings surroundings;
  private final Engine engine;
  private final ClusterDataflows dataflows;
  private final Cluster cluster;

  /** A round may wait for Temporal or a database, and must not keep a stop from being heard. */
  private final ScheduledExecutorService chores =
      Executors.newScheduledThreadPool(2, Daemons.named("sluice-cluster"));

  private boolean answersCommands;
  private volatile boolean draining;

  Membership(
      ProjectSurroundings surroundings,
      Engine engine,
      ClusterDataflows dataflows,
      Function<Cluster.Member, Cluster> joining) {
    this.surroundings = surroundings;
    this.engine = engine;
    this.dataflows = dataflows;
    if (!(surroundings.service(StatePlace.class) instanceof SharedState state)) {
      throw new InvalidFlowException(
          Place.of(Settings.FILE),
          "The processes of a cluster share their state. Add a PostgreSQL connection, and \"state: NAME\".");
    }
    if (surroundings.settings().general().credentialSecret() == null) {
      throw new InvalidFlowException(
          Place.of(Settings.FILE),
          "The processes of a cluster encrypt what they store for each other. Add \"credentialSecret: ${NAME}\", and give all the same.");
    }
    if (surroundings.bookkeeper().claims().isHeld(SOLE_SERVER)) {
      throw FlowException.passing(
          "A server without --temporal runs this project, and both would do everything. Stop that one first.",
          null);
    }
    Orders orders = surroundings.service(Orders.class);
    orders.register(Order.Kind.LEAD, dataflows::lead);
    orders.register(Order.Kind.JOB, dataflows::runJob);
    orders.register(Order.Kind.TICK, this::passToTrigger);
    orders.register(Order.Kind.BATCH, this::passToTrigger);
    this.cluster =
        joining.apply(
            new Cluster.Member(
                state.clusterName(),
                this::perform,
                state.failover(),
                surroundings.service(CredentialStore.class).vault(),
                surroundings::log));
    surroundings.provide(Dispatcher.class, cluster);
  }

  /** Takes the server's address until the project closes. Others may share only its state. */
  static void refuseOthers(ProjectSurroundings surroundings) {
    Mailbox mailbox = surroundings.service(Mailbox.class);
    boolean isAlone = mailbox.open(Mailbox.SERVER, ADDRESS_PATIENCE, () -> {}).isPresent();
    if (surroundings.service(StatePlace.class) instanceof SharedState
        && !(isAlone
            && surroundings.bookkeeper().claims().tryToTake(Set.of(SOLE_SERVER)).isPresent())) {
      throw FlowException.passing(
          "Another server or a worker runs this project, and both would do everything. Stop that one, or give all --temporal.",
          null);
    }
  }

  Cluster cluster() {
    return cluster;
  }

  private Task passToTrigger(Order order) {
    if (!dataflows.isStopped(order.flow())) {
      return engine.passToTrigger(order);
    }
    throw new FlowException("The flow \"" + order.flow() + "\" is stopped.");
  }

  /** What fails in a process that is ending or out of touch may succeed in another. */
  private Task perform(Order order) {
    if (!isSound()) {
      return Task.failed(new NotNow(UNSOUND));
    }
    Task task = surroundings.service(Orders.class).dispatch(order);
    return new Task(task.answer().exceptionallyAsync(this::refuse, engine.workers()), task.stop());
  }

  private Map<String, Object> refuse(Throwable error) {
    FlowException reason = Task.reasonOf(error);
    String text = surroundings.secrets().hide(reason.getMessage());
    if (reason instanceof NotNow) {
      throw new NotNow(text);
    }
    if (!isSound()) {
      throw new NotNow(UNSOUND);
    }
    throw reason.isPassing() ? FlowException.passing(text, null) : new FlowException(text);
  }

  private boolean isSound() {
    try {
      surroundings.bookkeeper().claims().confirm();
      return !draining;
    } catch (FlowException outOfTouch) {
      return false;
    }
  }

  /** Begins to take orders, and to follow the others. Call it once the flows are deployed. */
  void start(Deployment deployment) {
    deployment.takeOrdersOf(cluster);
    repeat(BETWEEN_LOOKS, dataflows::followOthers, "state", "The state is within reach again.");
    repeat(BETWEEN_ROUNDS, () -> makeRound(deployment), "recovery", "All is settled.");
  }

  private void repeat(Duration pause, Runnable chore, String source, String whenOver) {
    Outage outage = new Outage((level, text) -> log(level, source, text));
    Runnable guarded =
        () -> {
          try {
            chore.run();
            outage.over(whenOver);
          } catch (RuntimeException e) {
            outage.tell(Task.reasonOf(e).getMessage());
          }
        };
    var unused = chores.scheduleWithFixedDelay(guarded, 0, pause.toMillis(), TimeUnit.MILLISECONDS);
  }

  private void log(LogLevel level, String source, String text) {
    if (!draining && !surroundings.bookkeeper().claims().areLost()) {
      surroundings.log(new LogLine(level, source, surroundings.secrets().hide(text)));
    }
  }

  /** Sees to what dead processes have left, and that no order is about. */
  private void makeRound(Deployment deployment) {
    // A template changes without a deploy.
    deployment.takeOrdersOf(cluster);
    if (!answersCommands) {
      Mailbox mailbox = surroundings.service(Mailbox.class);
      answersCommands = mailbox.open(Mailbox.SERVER, Duration.ZERO, () -> {}).isPresent();
    }
    // If all did this, each would end the lead that the last has just brought about.
    if (answersCommands) {
      dataflows.replaceLostLeaders(cluster);
    }
    dataflows.resumeJobs(cluster);
    surroundings.service(History.class).catchUp();
    List<Recovery.Unsettled> left = surroundings.bookkeeper().recover();
    if (!left.isEmpty()) {
      // The orders that wait for it tell only Temporal.
      throw FlowException.passing(left.get(0).reason(), null);
    }
  }

  /** Comes before the engine closes. */
  void drain() {
    draining = true;
    chores.shutdown();
    cluster.drain();
  }

  @Override
  public void close() {
    cluster.close();
  }
}
