package dev.sluice.engine.run;

import dev.sluice.api.LogLevel;
import dev.sluice.api.Message;
import dev.sluice.api.node.Outcome;
import dev.sluice.api.rows.Rows;
import dev.sluice.engine.document.InvalidFlowException;
import dev.sluice.engine.graph.Flow;
import dev.sluice.engine.graph.LoadedFlow;
import dev.sluice.engine.state.Mark;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Begins the runs that a command, an API or a dataflow asks for. Any thread may call it. */
public final class Launcher {
  private final Engine engine;
  private volatile @Nullable Launch foreground;

  Launcher(Engine engine) {
    this.engine = engine;
  }

  /**
   * Sends a first message into a flow, with its parameters overridden by those given.
   *
   * @param eachEvent hears how each event ended, if the flow starts with a durable trigger
   */
  public Launch start(
      LoadedFlow loaded,
      Map<String, Object> parameters,
      Message message,
      Consumer<Outcome> eachEvent,
      Cause cause) {
    Flow flow = loaded.flow();
    List<String> usual = flow.entry().isEmpty() ? flow.firedOnRun() : flow.entry();
    List<String> first = Objects.requireNonNullElse(cause.entry(), usual);
    if (cause.entry() == null && first.isEmpty() && !flow.nodes().isEmpty()) {
      throw new InvalidFlowException(
          flow.place(),
          "The flow \""
              + flow.name()
              + "\" only listens. Start it with \"sluice serve\", or add a flow-in or inject node.");
    }
    Launch launch = prepare(flow, parameters, message, eachEvent, cause);
    if (!engine.isListening() && !cause.equals(Cause.ON_FAILURE)) {
      foreground = launch;
    }
    return begin(launch, loaded, first, message, cause);
  }

  private Launch prepare(
      Flow flow,
      Map<String, Object> parameters,
      Message message,
      Consumer<Outcome> eachEvent,
      Cause cause) {
    Map<String, Object> values = flow.parametersWith(parameters);
    return new Launch(
        flow, values, eachEvent, Tracing.ofLaunch(engine, flow, values, message, cause));
  }

  /**
   * Like {@link #start}, for a run in the background whose result nobody takes.
   *
   * @param completion is stored by its last commit, together with its data
   */
  public Launch startJob(LoadedFlow loaded, Map<String, Object> parameters, Mark completion) {
    Flow flow = loaded.flow();
    Message message = Message.of(null);
    Launch launch = prepare(flow, parameters, message, outcome -> {}, Cause.DATAFLOW);
    launch.completeWith(completion);
    return begin(launch, loaded, flow.entry(), message, Cause.DATAFLOW);
  }

  private Launch begin(
      Launch launch, LoadedFlow loaded, List<String> first, Message message, Cause cause) {
    LiveFile file = engine.live(loaded);
    launch.trace().begin();
    Run run =
        new Run(file, loaded.flow(), launch.parametersOf(loaded.flow()), launch, launch.trace());
    if (cause.repetition() != null) {
      cause.repetition().input().marks().forEach(run.root().moves()::add);
    }
    if (launch.isJob()) {
      run.root().withoutRowsInResult();
    }
    launch.lead(run);
    run.root().begin(() -> file.nodes(first), message);
    return launch;
  }

  /** Like {@link #start}, where nobody takes the result. A failure is logged. */
  public Launch startUnattended(
      LoadedFlow flow, Map<String, Object> parameters, Message message, Cause cause) {
    Launch launch = start(flow, parameters, message, outcome -> {}, cause);
    var unused = launch.outcome().thenAccept(outcome -> dispose(outcome, launch));
    return launch;
  }

  private void dispose(Outcome outcome, Launch launch) {
    if (outcome.error() instanceof StepFailure failure) {
      engine.log(LogLevel.ERROR, failure.place(), failure.explanation(), launch.trace());
    } else if (outcome.result() != null) {
      OpenRows.within(outcome.result().properties()).forEach(Rows::close);
    }
  }

  /** The launch that answers for runs that nodes begin. Null when they are nobody's. */
  @Nullable Launch foreground() {
    return foreground;
  }
}
