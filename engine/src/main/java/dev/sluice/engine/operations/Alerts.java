package dev.sluice.engine.operations;

import dev.sluice.api.FlowException;
import dev.sluice.api.LogLevel;
import dev.sluice.api.Message;
import dev.sluice.api.Suggestions;
import dev.sluice.api.value.Records;
import dev.sluice.engine.dataflow.FlowDirectory;
import dev.sluice.engine.dataflow.FlowSummary;
import dev.sluice.engine.history.Allowance;
import dev.sluice.engine.history.FlowMeter;
import dev.sluice.engine.history.History;
import dev.sluice.engine.history.RunRecord;
import dev.sluice.engine.history.RunStatus;
import dev.sluice.engine.log.LogLine;
import dev.sluice.engine.run.Cause;
import dev.sluice.engine.run.Engine;
import dev.sluice.engine.run.Launch;
import dev.sluice.engine.run.Surroundings;
import java.time.Clock;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Runs the project's {@code onFailure} flow. That flow's own failures are not reported, and those
 * of any other only so often. So a loop dies out, even where it leads through events or files.
 */
public final class Alerts {
  private static final int REPORTS_IN_A_ROW = 10;
  private static final Duration THEN_EVERY = Duration.ofHours(1);
  private static final long BETWEEN_REFILLS_MILLIS = 60_000;
  private static final Duration PATIENCE = Duration.ofSeconds(30);

  private final @Nullable String handler;
  private final Surroundings surroundings;
  private final Engine engine;
  private final Clock clock;
  private final Map<String, Budget> budgets = new HashMap<>();
  private final Set<Launch> underWay = ConcurrentHashMap.newKeySet();

  /**
   * The payload of the {@code onFailure} flow.
   *
   * @param event failed, interrupted or overdue
   * @param unreported the flow's failures since the last alert that had none of their own
   */
  private record Alert(
      String event, String flow, String message, long unreported, @Nullable RunRecord run) {}

  private static final class Budget {
    final Allowance allowance = new Allowance(REPORTS_IN_A_ROW, THEN_EVERY);
    long refilledMillis;
    long accountedFor;
    boolean heldBack;
  }

  public Alerts(@Nullable String handler, Surroundings surroundings, Engine engine) {
    this.handler = handler;
    this.surroundings = surroundings;
    this.engine = engine;
    History history = surroundings.service(History.class);
    this.clock = history.setup().clock();
    if (handler != null) {
      history.onFailure(this::failed);
    }
  }

  /** What keeps the flow from hearing of anything, apart from the problems of its own file. */
  public Optional<String> problem(FlowDirectory flows) {
    if (handler == null) {
      return Optional.empty();
    }
    if (!flows.names().contains(handler)) {
      return Optional.of(
          "onFailure: There is no flow \""
              + handler
              + "\"."
              + Suggestions.forName(handler, flows.names()));
    }
    FlowSummary flow = flows.summary(handler);
    return flow.problem() != null || flow.runsOnRequest()
        ? Optional.empty()
        : Optional.of(
            "onFailure: The flow \"" + handler + "\" only listens. Give it a flow-in node.");
  }

  private void failed(RunRecord run) {
    RunRecord.Failure error = run.error();
    boolean interrupted = run.status() == RunStatus.INTERRUPTED;
    if (run.flow().equals(handler)) {
      return;
    }
    String message =
        interrupted || error == null
            ? "The process died during run " + run.id() + "."
            : error.step() + ": " + error.message();
    admit(run.flow())
        .ifPresent(
            unreported ->
                raise(
                    new Alert(
                        interrupted ? "interrupted" : "failed",
                        run.flow(),
                        message,
                        unreported,
                        run)));
  }

  /** If a failure is to be reported, gives how many before it were not. */
  private synchronized OptionalLong admit(String flow) {
    FlowMeter meter = surroundings.recorder().meters().flow(flow);
    Budget budget = budgets.computeIfAbsent(flow, unused -> new Budget());
    long now = clock.millis();
    if (meter.lastSuccessMillis() > budget.refilledMillis + BETWEEN_REFILLS_MILLIS) {
      budget.allowance.refill();
      budget.refilledMillis = now;
    }
    if (!budget.allowance.take(now)) {
      budget.heldBack = true;
      return OptionalLong.empty();
    }
    long accounted = budget.accountedFor + 1;
    budget.accountedFor =
        budget.heldBack ? Math.max(accounted, meter.total(RunStatus.FAILED)) : accounted;
    budget.heldBack = false;
    return OptionalLong.of(budget.accountedFor - accounted);
  }

  /** Tells that a flow has not succeeded in time. */
  void overdue(String flow, String message) {
    surroundings.log(new LogLine(LogLevel.ERROR, "expectEvery", message, flow, null));
    raise(new Alert("overdue", flow, message, 0, null));
  }

  private void raise(Alert alert) {
    if (handler == null) {
      return;
    }
    try {
      Message first = Message.of(Records.plain(alert));
      Launch run =
          engine
              .launcher()
              .startUnattended(surroundings.flow(handler), Map.of(), first, Cause.ON_FAILURE);
      underWay.add(run);
      var unused = run.outcome().thenRun(() -> underWay.remove(run));
    } catch (FlowException e) {
      surroundings.log(
          new LogLine(
              LogLevel.ERROR,
              "onFailure",
              "The flow \"" + handler + "\" cannot run. " + e.getMessage()));
    }
  }

  /** Reports the failures so far, and gives the flow its time to deal with them. */
  public void finish() {
    surroundings.service(History.class).flush();
    if (!underWay.isEmpty()) {
      CompletableFuture.allOf(
              underWay.stream().map(Launch::outcome).toArray(CompletableFuture[]::new))
          .completeOnTimeout(null, PATIENCE.toSeconds(), TimeUnit.SECONDS)
          .join();
    }
  }
}
