package dev.sluice.engine.operations;

import dev.sluice.api.FlowException;
import dev.sluice.api.Message;
import dev.sluice.api.dataflow.Dataflows;
import dev.sluice.api.node.Redelivering;
import dev.sluice.api.node.Trigger;
import dev.sluice.api.value.Meaning;
import dev.sluice.api.value.Values;
import dev.sluice.engine.graph.Flow;
import dev.sluice.engine.graph.FlowNode;
import dev.sluice.engine.graph.LoadedFlow;
import dev.sluice.engine.history.History;
import dev.sluice.engine.history.KeptInput;
import dev.sluice.engine.history.RunDetails;
import dev.sluice.engine.history.RunIds;
import dev.sluice.engine.history.RunRecord;
import dev.sluice.engine.run.Cause;
import dev.sluice.engine.run.Engine;
import dev.sluice.engine.run.Surroundings;
import dev.sluice.engine.state.Mailbox;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Repeats failed runs, with their input and the flow as it is now. Its methods block. */
public final class Retries {
  private static final String REQUEST = "retry-run";

  private final History history;
  private final RetryChecks checks;
  private final Surroundings surroundings;
  private final Engine engine;
  private final Function<RunRecord, LoadedFlow> flows;

  /** What has become of a request to retry. */
  public record Retried(
      @Meaning("The new run. Null where the trigger begins it: see the old run's `retriedAs`.")
          @Nullable String run,
      @Meaning("What was done, for people.") String message) {}

  /**
   * A retry that has been granted.
   *
   * @param start null for a dataflow, which has been started already
   */
  public record Plan(Retried retried, @Nullable Start start) {}

  /** The launch that carries a retry out. */
  public record Start(
      LoadedFlow flow, Map<String, Object> parameters, Message first, Cause cause) {}

  /** Also answers the other processes of the project, should this one become its server. */
  public Retries(Surroundings surroundings, Engine engine, Function<RunRecord, LoadedFlow> flows) {
    this.history = surroundings.service(History.class);
    this.checks = new RetryChecks(history);
    this.surroundings = surroundings;
    this.engine = engine;
    this.flows = flows;
    surroundings
        .service(Mailbox.class)
        .answer(
            REQUEST,
            body ->
                start(Values.text(body.get("id")), Boolean.TRUE.equals(body.get("force")))
                    .message());
  }

  /**
   * Retries a run in a project that is being served, without waiting for its end.
   *
   * @throws RetryRefusal if it cannot be, or not safely
   */
  public Retried start(String id, boolean force) {
    Plan plan = grant(id, force);
    Start start = plan.start;
    // A trigger that has been given its event back is listening already.
    if (start != null && start.cause.repetition() != null) {
      engine.launcher().startUnattended(start.flow, start.parameters, start.first, start.cause);
    }
    return plan.retried;
  }

  /**
   * Leaves it to the project's server, and gives its answer. Empty if none runs that could do it.
   */
  public Optional<String> startInServer(String id, boolean force) {
    try {
      return surroundings
          .service(Mailbox.class)
          .ask(Mailbox.SERVER, REQUEST, Map.of("id", id, "force", force))
          .map(Values::text);
    } catch (FlowException e) {
      if (RetryRefusal.OTHER_SETTINGS.equals(e.code())) {
        return Optional.empty();
      }
      throw e;
    }
  }

  /**
   * Checks a retry and notes it, so that no second one is granted. The caller starts the plan.
   *
   * @param force whether to go ahead where data may arrive twice
   */
  public synchronized Plan grant(String id, boolean force) {
    RunRecord run = history.find(id).orElseThrow(() -> RetryRefusal.unknown(id));
    RunDetails details = Objects.requireNonNull(run.details());
    checks.refuseUnlessOpen(run, force);
    checks.refuseOtherSettings(details);
    LoadedFlow flow = load(run);
    KeptInput input =
        history.input(run.id()).orElseThrow(() -> checks.withoutInput(run, flow.flow()));
    // An unknown parameter is refused here, before anything is noted.
    var unused = flow.flow().parametersWith(input.parameters());
    KeptInput.Source source = input.trigger();
    FlowNode trigger = source == null ? null : triggerIn(flow.flow(), source);
    if (!force) {
      checks.refuseIfStored(run, details);
    }
    if (trigger != null && trigger.options() instanceof Redelivering redelivering) {
      await(run, () -> redelivering.giveBack(input.content(), surroundings::service));
      String done =
          "The " + run.trigger().kind() + " step has " + run.trigger().subject() + " back.";
      Cause cause = new Cause(Cause.COMMAND.kind(), List.of(trigger.id()), null);
      return new Plan(
          new Retried(null, done), new Start(flow, input.parameters(), new Message(), cause));
    }
    if (!force) {
      checks.refuseIfDoneSince(run, trigger != null && RetryChecks.keepsProgress(trigger));
    }
    if (RetryChecks.isJob(run)) {
      await(run, () -> startJob(flow, input));
      return new Plan(
          new Retried(null, "The dataflow \"" + flow.name() + "\" has been started again."), null);
    }
    return repeat(run, flow, trigger, input);
  }

  private LoadedFlow load(RunRecord run) {
    if (!Files.isRegularFile(surroundings.home().resolve(run.file()))) {
      throw RetryRefusal.impossible(
          "There is no flow file " + run.file() + ". Put it back, or run the command again.");
    }
    LoadedFlow flow = flows.apply(run);
    try {
      engine.requireStarted(flow);
      return flow;
    } catch (FlowException e) {
      throw RetryRefusal.impossible(e.getMessage());
    }
  }

  private String startJob(LoadedFlow flow, KeptInput input) {
    surroundings.service(Dataflows.class).start(flow.name(), input.parameters(), false);
    return Cause.JOB;
  }

  /** The number of a step without an id changes when the flow is mended. */
  private static FlowNode triggerIn(Flow flow, KeptInput.Source source) {
    List<FlowNode> candidates = RetryChecks.ofType(flow, source.type());
    return candidates.stream()
        .filter(node -> candidates.size() == 1 || node.id().equals(source.id()))
        .findFirst()
        .orElseThrow(
            () ->
                RetryRefusal.impossible(
                    "The flow \"%s\" no longer has the %s step that began the run. Put it back as it was."
                        .formatted(flow.name(), source.type())));
  }

  private void await(RunRecord run, Supplier<String> giveBack) {
    try {
      history.awaitRetry(run, giveBack);
    } catch (FlowException e) {
      throw RetryRefusal.impossible(e.getMessage());
    }
  }

  private Plan repeat(RunRecord run, LoadedFlow flow, @Nullable FlowNode trigger, KeptInput input) {
    Message first = new Message(Values.copyObject(input.content()));
    List<String> entry = null;
    if (trigger != null) {
      int output = Objects.requireNonNull(input.trigger()).output();
      entry = output < trigger.wires().size() ? trigger.wires().get(output) : List.of();
      first = ((Trigger) trigger.options()).revive(first);
    }
    String id = RunIds.next(history.setup().clock().millis());
    if (!history.claimRetry(run, id)) {
      throw RetryRefusal.impossible("Somebody else has just retried run " + run.id() + ".");
    }
    Cause cause = new Cause(run.trigger().kind(), entry, new Cause.Repetition(run, input, id));
    String done = "Retrying run " + run.id() + " as " + id + ".";
    return new Plan(new Retried(id, done), new Start(flow, input.parameters(), first, cause));
  }
}
