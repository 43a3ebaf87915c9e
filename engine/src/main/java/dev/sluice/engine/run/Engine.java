package dev.sluice.engine.run;

import dev.sluice.api.LogLevel;
import dev.sluice.api.Message;
import dev.sluice.engine.files.Recovery;
import dev.sluice.engine.graph.Flow;
import java.nio.file.Path;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Starts runs of a project's flows. */
public final class Engine implements AutoCloseable {
  private static final String JOURNAL_FOLDER = "journal";

  private final Surroundings surroundings;
  private final ExecutorService workers = Executors.newCachedThreadPool(Engine::newWorker);
  private final Map<Flow, LiveFlow> started = new IdentityHashMap<>();
  private boolean recovered;

  public Engine(Surroundings surroundings) {
    this.surroundings = surroundings;
  }

  private static Thread newWorker(Runnable work) {
    Thread thread = new Thread(work, "sluice-worker");
    thread.setDaemon(true);
    return thread;
  }

  /** Sends a first message into a flow, with its parameters overridden by those given. */
  public Run start(Flow flow, Map<String, Object> parameters, Message message) {
    Map<String, Object> values = flow.parametersWith(parameters);
    recoverOnce();
    LiveFlow live = live(flow);
    Run run = new Run(this, live, values);
    run.root().begin(live.entry(), message);
    return run;
  }

  private synchronized void recoverOnce() {
    if (!recovered) {
      Recovery.recoverAll(journalFolder(), warning -> log(LogLevel.WARN, "recovery", warning));
      recovered = true;
    }
  }

  synchronized LiveFlow live(Flow flow) {
    return started.computeIfAbsent(flow, unused -> new LiveFlow(flow, new SerialExecutor(workers)));
  }

  Surroundings surroundings() {
    return surroundings;
  }

  Executor workers() {
    return workers;
  }

  Path journalFolder() {
    return surroundings.stateFolder().resolve(JOURNAL_FOLDER);
  }

  void log(LogLevel level, String source, String text) {
    surroundings.log(new LogLine(level, source, surroundings.secrets().hide(text)));
  }

  @Override
  public void close() {
    workers.shutdown();
  }
}
