package dev.sluice.library;

import dev.sluice.api.FlowException;
import dev.sluice.api.Message;
import dev.sluice.api.node.Entrance;
import dev.sluice.api.node.Outcome;
import dev.sluice.api.node.Trigger;
import dev.sluice.api.value.Values;
import dev.sluice.engine.document.Problem;
import dev.sluice.engine.graph.Flow;
import dev.sluice.engine.graph.LoadedFlow;
import dev.sluice.engine.log.LogLine;
import dev.sluice.engine.project.Project;
import dev.sluice.engine.project.ProjectOptions;
import dev.sluice.engine.run.Launch;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * An open project, whose flows a Java program runs as {@code sluice run} would. It keeps its
 * connection pools until it is closed, and any number of threads may share it.
 *
 * <pre>{@code
 * try (Sluice sluice = Sluice.open(Path.of("shop"));
 *     Result result = sluice.run("report", Map.of("shortest", 5))) {
 *   result.rows().forEach(System.out::println);
 * }
 * }</pre>
 *
 * <p>Every failure is a {@link FlowException}, whose message names the place and the remedy.
 */
public final class Sluice implements AutoCloseable {
  private final Path home;
  private final ProjectOptions options;
  private final ReadWriteLock turns = new ReentrantReadWriteLock(true);
  private @Nullable Project project;

  private Sluice(Path home, ProjectOptions options) {
    if (!Files.isDirectory(home)) {
      throw new FlowException(home + ": There is no such folder. Name a project's folder.");
    }
    this.home = home;
    this.options = options;
    this.project = Project.open(home, options);
  }

  /** Opens the project in a folder. It connects to nothing yet. */
  public static Sluice open(Path folder) {
    return at(folder).open();
  }

  /** Begins to open a project with a profile, variables or a clock of your own. */
  public static Builder at(Path folder) {
    return new Builder(folder);
  }

  /** How a project is opened. */
  public static final class Builder {
    private final Path folder;
    private final Map<String, String> environment = new HashMap<>(System.getenv());
    private @Nullable String profile;
    private @Nullable Instant now;

    private Builder(Path folder) {
      this.folder = folder;
    }

    /** Applies a profile of {@code sluice.yaml}. */
    public Builder profile(String name) {
      profile = name;
      return this;
    }

    /** Sets a variable for <code>${NAME}</code>, over those of the process. */
    public Builder environment(String name, String value) {
      environment.put(name, value);
      return this;
    }

    /** Freezes the clock. */
    public Builder now(Instant time) {
      now = time;
      return this;
    }

    public Sluice open() {
      return new Sluice(
          folder, new ProjectOptions(profile, Map.copyOf(environment), now, false, Sluice::log));
    }
  }

  private static void log(LogLine line) {
    System.Logger.Level level =
        switch (line.level()) {
          case DEBUG -> System.Logger.Level.DEBUG;
          case INFO -> System.Logger.Level.INFO;
          case WARN -> System.Logger.Level.WARNING;
          case ERROR -> System.Logger.Level.ERROR;
        };
    System.getLogger("dev.sluice").log(level, () -> line.source() + ": " + line.text());
  }

  /** Every problem of the project, each with its file, line and remedy. Runs nothing. */
  public List<String> check() {
    return holding(
        turns.readLock(), () -> project().check().stream().map(Problem::toString).toList());
  }

  /** Runs a flow with the defaults of its parameters. */
  public Result run(String flow) {
    return run(flow, Map.of());
  }

  /** Runs a flow with some of its parameters overridden. */
  public Result run(String flow, Map<String, ?> parameters) {
    return run(flow, parameters, null);
  }

  /**
   * Runs a flow, and returns once it has committed. Interrupting the thread rolls the run back.
   *
   * @param payload the first message's: text, numbers, dates, bytes, and lists, maps and records of
   *     these
   * @throws FlowException if the flow is invalid, or the run failed and was rolled back
   */
  public Result run(String flow, Map<String, ?> parameters, @Nullable Object payload) {
    Map<String, Object> values = JavaValues.object(parameters);
    Message first = Message.of(JavaValues.of(payload));
    if (holding(turns.readLock(), () -> involvesTriggers(flow, new HashSet<>()))) {
      return holding(turns.writeLock(), () -> runAlone(flow, values, first));
    }
    return holding(turns.readLock(), () -> new Result(await(flow, values, first, outcome -> {})));
  }

  private boolean involvesTriggers(String name, Set<String> seen) {
    if (!seen.add(name)) {
      return false;
    }
    LoadedFlow loaded = project().named(name);
    return loaded.file().runnableNodes().stream()
            .anyMatch(
                node -> node.options() instanceof Trigger && !(node.options() instanceof Entrance))
        || loaded.flow().calls().stream()
            .map(Flow.Reference::name)
            .anyMatch(called -> involvesTriggers(called, seen));
  }

  /**
   * The runs that a trigger begins count towards the engine's latest launch, and the trigger holds
   * on to its folder or queue. So such a flow runs alone, and the engine then starts afresh.
   */
  private Result runAlone(String flow, Map<String, Object> parameters, Message first) {
    List<Object> payloads = Collections.synchronizedList(new ArrayList<>());
    try (Project unused = project()) {
      Object last = await(flow, parameters, first, outcome -> collect(outcome, payloads));
      return new Result(payloads.isEmpty() ? Values.plain(last) : payloads);
    } finally {
      if (project != null) {
        project = null;
        project = Project.open(home, options);
      }
    }
  }

  private static void collect(Outcome outcome, List<Object> payloads) {
    if (outcome.result() != null) {
      try (Result result = new Result(outcome.result().payload())) {
        payloads.add(result.payload());
      }
    }
  }

  private @Nullable Object await(
      String flow, Map<String, Object> parameters, Message first, Consumer<Outcome> eachEvent) {
    Launch launch = project().start(project().named(flow), parameters, first, eachEvent);
    try {
      launch.outcome().get();
    } catch (InterruptedException e) {
      launch.cancel("Interrupted. What the run had not committed is undone.");
      Thread.currentThread().interrupt();
    } catch (ExecutionException e) {
      throw new IllegalStateException(e);
    }
    Outcome outcome = launch.outcome().join();
    if (outcome.error() != null) {
      throw outcome.error();
    }
    return outcome.result() == null ? null : outcome.result().payload();
  }

  private Project project() {
    if (project == null) {
      throw new IllegalStateException("The project has been closed.");
    }
    return project;
  }

  private static <T> T holding(Lock lock, Supplier<T> work) {
    lock.lock();
    try {
      return work.get();
    } finally {
      lock.unlock();
    }
  }

  /** Waits for the runs under way, and closes all connections. */
  @Override
  public void close() {
    turns.writeLock().lock();
    try (Project open = project) {
      project = null;
    } finally {
      turns.writeLock().unlock();
    }
  }
}
