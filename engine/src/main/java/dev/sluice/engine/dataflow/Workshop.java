package dev.sluice.engine.dataflow;

import dev.sluice.api.LogLevel;
import dev.sluice.engine.graph.LoadedFlow;
import dev.sluice.engine.log.Errors;
import dev.sluice.engine.log.LogLine;
import dev.sluice.engine.positions.StoredPositions;
import dev.sluice.engine.run.Engine;
import dev.sluice.engine.run.Surroundings;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * What dataflows need from their project.
 *
 * @param profile the one that is applied, or empty
 */
public record Workshop(
    Engine engine,
    Surroundings surroundings,
    FlowDirectory flows,
    ParameterSeal seal,
    String profile) {
  StoredPositions positions() {
    return new StoredPositions(surroundings.bookkeeper());
  }

  /** Forgets the positions of a flow and of those that it calls. Blocks. */
  void resetOrigin(LoadedFlow flow, Runnable whileWaiting) {
    Set<String> names = flows.reachedFrom(flow);
    positions().forget(owner -> names.contains(owner.flow()), whileWaiting);
  }

  /** Runs blocking work later. */
  Future<?> after(Duration pause, Runnable work) {
    return engine
        .timers()
        .schedule(() -> engine.workers().execute(work), pause.toMillis(), TimeUnit.MILLISECONDS);
  }

  /** An error's text, without secrets. */
  String describe(Throwable error) {
    return surroundings.secrets().hide(Errors.describe(error));
  }

  void log(LogLevel level, String name, String text) {
    surroundings.log(new LogLine(level, "dataflow " + name, text));
  }

  void logOfRun(LogLevel level, String name, String text, @Nullable String run) {
    surroundings.log(new LogLine(level, "dataflow " + name, text, name, run));
  }
}
