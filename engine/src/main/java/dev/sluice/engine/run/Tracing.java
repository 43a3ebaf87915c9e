package dev.sluice.engine.run;

import dev.sluice.api.Message;
import dev.sluice.api.node.Redelivering;
import dev.sluice.api.node.Trigger;
import dev.sluice.api.rows.Rows;
import dev.sluice.api.value.Values;
import dev.sluice.engine.graph.Flow;
import dev.sluice.engine.history.KeptInput;
import dev.sluice.engine.history.RunRecord;
import dev.sluice.engine.history.RunStatus;
import dev.sluice.engine.history.Sample;
import dev.sluice.engine.history.Trace;
import dev.sluice.engine.secrets.MessageSecrets;
import dev.sluice.engine.secrets.Secrets;
import dev.sluice.engine.state.Mark;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Ties runs to their traces in the history. */
final class Tracing {
  /** How errors name a row, at their start. */
  private static final Pattern ROW = Pattern.compile("(row \\d+|[^\\n\"]{1,300}?:\\d+): ");

  private Tracing() {}

  /** The trace of a launch, which the caller holds. */
  static Trace ofLaunch(
      Engine engine, Flow flow, Map<String, Object> parameters, Message first, Cause cause) {
    if (!engine.isListening()) {
      // A server would pile them up, so there only this run's own lines hide them.
      engine.surroundings().secrets().addAll(Secrets.among(parameters));
    }
    Trace trace =
        engine.surroundings().recorder().open(start(engine, flow, cause.kind(), parameters, true));
    trace.sample(first.payload());
    Cause.Repetition repetition = cause.repetition();
    if (repetition != null) {
      trace.repeat(repetition.earlier().id(), repetition.id());
      trace.describe(repetition.earlier().trigger().subject());
      keepFromStart(trace, repetition.input());
    } else if (cause.kind().equals(Cause.DATAFLOW.kind())) {
      // After a crash it resumes by itself.
      KeptInput input = ofEntry(flow, parameters, first);
      trace.describe(Cause.JOB);
      trace.keep(() -> input);
    } else if (!holdsRows(first)) {
      keepFromStart(trace, ofEntry(flow, parameters, first));
    }
    return trace;
  }

  private static KeptInput ofEntry(Flow flow, Map<String, Object> parameters, Message first) {
    return new KeptInput(null, overrides(flow, parameters), first.copy().properties(), List.of());
  }

  private static void keepFromStart(Trace trace, KeptInput input) {
    trace.keep(() -> input);
    if (input.isSmall()) {
      trace.input().keepAgainstCrash();
    }
  }

  /** They are read once, and a copy would have them spooled. */
  private static boolean holdsRows(Message message) {
    return !OpenRows.within(message.properties()).isEmpty() || message.payload() instanceof Rows;
  }

  static Trace.Start start(
      Engine engine, Flow flow, String kind, Map<String, Object> parameters, boolean everyRun) {
    Surroundings surroundings = engine.surroundings();
    return new Trace.Start(
        surroundings.recorder().meters().flow(flow.name()),
        flow.place().file(),
        kind,
        parameters,
        surroundings.secrets().with(Secrets.among(parameters)),
        everyRun);
  }

  /** Only these are kept, so that a retry gets the defaults as they are then. */
  private static Map<String, Object> overrides(Flow flow, Map<String, Object> parameters) {
    Map<String, Object> overrides = Values.copyObject(parameters);
    overrides.entrySet().removeAll(flow.parameters().entrySet());
    return overrides;
  }

  /** Notes the first message of a run that a node has begun. */
  static void firstSent(
      Run run, LiveNode source, int output, Message message, boolean wasReceived) {
    Trace trace = run.trace();
    trace.begin();
    if (!wasReceived && source.gauges().arrived(trace)) {
      source.gauges().left(trace);
    }
    if (!trace.isDetailed()) {
      return;
    }
    trace.sample(message.payload());
    Record options = source.node().options();
    // What other nodes send may be a script's, which only its own thread can read.
    boolean isCopied = options instanceof Trigger && !(options instanceof Redelivering);
    if (isCopied && !trace.input().isHeld() && !holdsRows(message)) {
      List<Mark> marks =
          run.dutiesHeld().stream().flatMap(duty -> duty.marksOfRetry().stream()).toList();
      KeptInput input = input(trace, source, output, message.copy().properties(), marks);
      trace.keep(() -> input);
    }
  }

  static KeptInput input(
      Trace trace, LiveNode trigger, int output, Map<String, Object> content, List<Mark> marks) {
    return new KeptInput(
        new KeptInput.Source(trigger.id(), trigger.node().info().type(), output),
        overrides(trigger.flow(), trace.start().parameters()),
        content,
        marks);
  }

  /** Keeps the secrets of a message, and of its scope's session, out of the run's history. */
  static void hideSecretsOf(Message message, RunScope scope) {
    List<String> found = MessageSecrets.in(message, scope.variables());
    if (!found.isEmpty()) {
      scope.run().trace().hideToo(found);
    }
  }

  /** Counts an error when it is first reported, and notes the payload that it arose with. */
  static void reported(StepFailure failure, Message culprit, Trace trace) {
    LiveNode node = failure.node();
    if (node != null && failure.markReported()) {
      trace.begin();
      node.gauges().failed(trace);
      if (!(culprit.payload() instanceof Rows)) {
        failure.notePayload(Sample.of(culprit.payload(), trace.secrets()));
      }
    }
  }

  static void failed(Trace trace, RunStatus status, StepFailure failure) {
    LiveNode node = failure.node();
    String message =
        Sample.ofText(Secrets.hideFields(failure.explanation()), 4000, trace.secrets());
    Matcher row = ROW.matcher(message);
    trace.fail(
        status,
        new RunRecord.Failure(
            message,
            failure.place(),
            node == null ? null : node.id(),
            failure.code(),
            row.lookingAt() ? row.group(1) : null,
            failure.payload()));
  }
}
