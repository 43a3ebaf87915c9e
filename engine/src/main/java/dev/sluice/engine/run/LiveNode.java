package dev.sluice.engine.run;

import dev.sluice.api.FlowException;
import dev.sluice.api.LogLevel;
import dev.sluice.api.Message;
import dev.sluice.api.cluster.Distributor;
import dev.sluice.api.cluster.Spread;
import dev.sluice.api.node.Button;
import dev.sluice.api.node.ConfigNode;
import dev.sluice.api.node.Gatherer;
import dev.sluice.api.node.Node;
import dev.sluice.api.node.Receiver;
import dev.sluice.api.node.Step;
import dev.sluice.engine.graph.Flow;
import dev.sluice.engine.graph.FlowNode;
import dev.sluice.engine.history.Trace;
import dev.sluice.engine.state.Mark;
import dev.sluice.engine.threads.Admission;
import dev.sluice.engine.threads.Turn;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A node that runs, and the nodes that its wires lead to. Confined to its file's serial executor.
 */
final class LiveNode {
  private final LiveFile file;
  private final NodeServices services = new NodeServices(this);
  private final Turn sendingTurn = new Turn();
  private final Turn places = new Turn(Admission.RUNS_AT_A_STEP);
  private final ParkedDuties parked = new ParkedDuties(this);
  private final boolean passesInputOn;
  private NodeGauges gauges;
  private FlowNode node;
  private String label;
  private @Nullable Flow flow;
  private List<List<LiveNode>> wires = List.of();
  private Receiver receiver = refusing("The node has not started.");
  private volatile @Nullable String startFault;
  private Spread spread = Spread.EVERY_PROCESS;
  private volatile boolean standsBy;
  private @Nullable NodeCrew crew;
  private boolean halted;
  private boolean stopped;

  /**
   * Prepares a node.
   *
   * @param flow null for a config node that belongs to none
   */
  LiveNode(LiveFile file, FlowNode node, @Nullable Flow flow) {
    this.file = file;
    this.node = node;
    this.flow = flow;
    this.label = node.label();
    this.passesInputOn = node.options() instanceof Node general && general.outputs() == 0;
    this.gauges = new NodeGauges(this);
  }

  /** Takes on its place and wires in a new version of the file. */
  void update(FlowNode version, @Nullable Flow owner) {
    node = version;
    flow = owner;
    label = version.label();
    gauges = new NodeGauges(this);
    wires = version.wires().stream().map(file::nodes).toList();
  }

  /** Config nodes start before their users, and watchers and links before what they hear of. */
  int startRank() {
    if (node.options() instanceof ConfigNode) {
      return 0;
    }
    return node.options() instanceof Node general && general.isTrigger() ? 1 : 2;
  }

  void start() {
    try {
      services.start();
      takeRole();
      if (file.engine().surroundings().isDryRun() && StepDryRun.bars(node.options())) {
        receiver = StepDryRun::receive;
        return;
      }
      receiver =
          node.options() instanceof Step step
              ? new StepReceiver(step)
              : ((Node) node.options()).start(services);
      followLead();
    } catch (RuntimeException | Error e) {
      String reason = blame(e).explanation();
      services.log(LogLevel.ERROR, reason);
      receiver = refusing(reason);
      startFault = label + ": " + reason;
    }
  }

  private void takeRole() {
    Roles roles = file.engine().roles();
    spread = roles.spreadOf(node, flow(), file.version());
    standsBy = !roles.listens(spread, flow());
    crew = spread == Spread.SHARED ? new NodeCrew(this, roles.cluster().orElseThrow()) : null;
  }

  /** Whether it has to start again for the part that its process now plays in a cluster. */
  boolean isOutOfRole() {
    Roles roles = file.engine().roles();
    return standsBy == roles.listens(spread, flow())
        || spread != roles.spreadOf(node, flow(), file.version());
  }

  /** Tells a shared trigger whether its process leads the flow. */
  void followLead() {
    if (receiver instanceof Distributor distributor) {
      guarded(() -> distributor.lead(file.engine().roles().leads(flow().name())));
    }
  }

  /** Whether another process listens in its place. */
  boolean standsBy() {
    return standsBy;
  }

  boolean isListening() {
    return file.engine().isListening() && !standsBy;
  }

  @Nullable NodeCrew crew() {
    return crew;
  }

  private static Receiver refusing(String reason) {
    return (message, delivery) -> delivery.fail(new FlowException(reason));
  }

  /** Why it could not start, if it could not. Any thread may ask. */
  Optional<String> startFault() {
    return Optional.ofNullable(startFault);
  }

  void suspend() {
    guarded(receiver::suspend);
  }

  /** Its flow is being stopped on purpose, so a run that it still begins is stopped too. */
  void halt() {
    halted = true;
    suspend();
  }

  void stopListening() {
    guarded(receiver::stopListening);
  }

  void stop(boolean removed) {
    if (!stopped) {
      stopped = true;
      guarded(() -> receiver.stop(removed));
      guarded(parked::nodeStopped);
      guarded(() -> services.stop(removed));
      if (crew != null) {
        crew.nodeStopped();
      }
      receiver = refusing("The node has stopped, as its flow was changed or shut down.");
    }
  }

  final Gatherer receiverAsGatherer =
      new Gatherer() {
        @Override
        public boolean sendLeftovers() {
          return receiver.noMoreMessages();
        }

        @Override
        public String shortfall() {
          return "Messages wait here for others that will never come. Let all parts reach this node.";
        }

        @Override
        public void discard() {}
      };

  /** Held by the run that is sending many messages from this node. */
  Turn sendingTurn() {
    return sendingTurn;
  }

  /** Held by the runs that {@link Admission} has let in at this node. */
  Turn places() {
    return places;
  }

  boolean press(Map<String, Object> body) {
    if (receiver instanceof Button button) {
      guarded(() -> button.press(body));
    }
    return receiver instanceof Button;
  }

  /** Runs the node's own code outside any delivery, where a failure can only be logged. */
  void guarded(Runnable task) {
    try {
      task.run();
    } catch (RuntimeException | Error e) {
      services.log(LogLevel.ERROR, blame(e).explanation());
    }
  }

  StepFailure blame(Throwable error) {
    return StepFailure.at(this, error, file.engine().surroundings().secrets());
  }

  /** A delivery at this node in a new run. */
  Envelope beginRun(@Nullable Message message, @Nullable Errand errand) {
    return beginRun(file.engine().launcher().foreground(), message, errand, List.of(), null);
  }

  /** Like {@link #beginRun}, for the event of a durable trigger. */
  Envelope beginRunFor(Duty duty, @Nullable Launch launch) {
    return beginRun(launch, null, null, List.of(duty), null);
  }

  /**
   * Like {@link #beginRun}, for a run that follows from another and is one with it in the history.
   */
  Envelope followRun(
      @Nullable Launch launch, @Nullable Message message, Run earlier, List<Duty> duties) {
    return beginRun(launch, message, earlier.errand(), duties, earlier.trace());
  }

  private Envelope beginRun(
      @Nullable Launch launch,
      @Nullable Message message,
      @Nullable Errand errand,
      List<Duty> duties,
      @Nullable Trace earlier) {
    Flow owner = flow();
    Map<String, Object> parameters =
        launch == null ? owner.parameters() : launch.parametersOf(owner);
    Trace trace = gauges.join(earlier, duties, launch);
    RunScope root = new Run(file, owner, parameters, launch, trace).root();
    if (!trace.hasBegun()) {
      root.run().awaitFirstMessageOf(this);
    }
    root.run().join(errand);
    root.run().takeOn(duties);
    root.open();
    if (halted) {
      file.executor().execute(() -> root.run().giveUp(Interruption.ofDataflow()));
    }
    return new Envelope(root, this, message);
  }

  List<LiveNode> wiredTo(int output) {
    return output < wires.size() ? wires.get(output) : List.of();
  }

  /** Whether an output's messages leave their scope, rather than end at a disabled node. */
  boolean isOpen(int output) {
    return output >= node.wires().size() || node.wires().get(output).isEmpty();
  }

  Set<String> peersUsed() {
    return services.peersUsed();
  }

  String id() {
    return node.id();
  }

  Flow flow() {
    return flow == null ? Flow.none(node.place()) : flow;
  }

  NodeGauges gauges() {
    return gauges;
  }

  NodeServices services() {
    return services;
  }

  ParkedDuties parked() {
    return parked;
  }

  Mark.Owner markOwner(String kind, String reads) {
    return Mark.Owner.of(flow().name(), node.hasOwnId() ? node.id() : null, kind, reads);
  }

  String flowId() {
    return flow == null ? "" : flow.id();
  }

  FlowNode node() {
    return node;
  }

  String label() {
    return label;
  }

  LiveFile file() {
    return file;
  }

  Receiver receiver() {
    return receiver;
  }

  boolean passesInputOn() {
    return passesInputOn;
  }

  boolean isStopped() {
    return stopped;
  }
}
