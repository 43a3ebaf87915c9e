package dev.sluice.testing.flows;

import dev.sluice.api.FlowException;
import dev.sluice.api.Message;
import dev.sluice.api.node.Outcome;
import dev.sluice.api.rows.Rows;
import dev.sluice.api.value.Json;
import dev.sluice.api.value.Values;
import dev.sluice.engine.document.Element;
import dev.sluice.engine.document.Problems;
import dev.sluice.engine.document.YamlReader;
import dev.sluice.engine.log.LogLine;
import dev.sluice.engine.project.Project;
import dev.sluice.engine.project.ProjectOptions;
import dev.sluice.engine.project.Settings;
import dev.sluice.engine.state.StatePlace;
import dev.sluice.testing.servers.StateStore;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A project in a scratch folder that runs real flows on the real engine. Each run opens it anew, as
 * a command would.
 */
public final class TestProject {
  private static final Duration PATIENCE = Duration.ofMinutes(2);

  private final Path home;
  private final Map<String, String> connections = new LinkedHashMap<>();
  private final Map<String, String> environment = new HashMap<>();
  private final List<LogLine> logs = new CopyOnWriteArrayList<>();
  private @Nullable Instant now;
  private StateStore.@Nullable Schema state;
  private boolean keepStaging;
  private boolean dryRun;

  public TestProject(Path home) {
    this.home = home;
  }

  /** Adds or replaces a connection, given as a YAML mapping on one line. */
  public TestProject connection(String name, String settings) {
    connections.put(name, settings);
    StringBuilder yaml = new StringBuilder("connections:\n");
    connections.forEach((key, value) -> yaml.append("  " + key + ": " + value + "\n"));
    return put(Settings.FILE, yaml.toString());
  }

  /** Has the project keep its state in a store, whatever settings it is given later. */
  public TestProject stateIn(StateStore store) {
    return store.newSchema().map(this::stateIn).orElse(this);
  }

  /** Projects with the same schema are like copies on several machines. */
  public TestProject stateIn(StateStore.Schema schema) {
    state = schema;
    return put(Settings.FILE, Files.exists(path(Settings.FILE)) ? text(Settings.FILE) : "");
  }

  private String withState(String settings) {
    if (state == null || settings.startsWith(state.yaml())) {
      return settings;
    }
    String heading = "connections:\n";
    String connection = heading + "  state: " + state.database().yaml() + "\n";
    return state.yaml()
        + (settings.contains(heading)
            ? settings.replaceFirst(heading, connection)
            : connection + settings);
  }

  /** Where the project in a folder keeps its state. */
  public static StatePlace stateOf(Path home) {
    return Settings.read(home, new ProjectOptions(null, Map.of(), null, false, line -> {}))
        .statePlace(home);
  }

  public TestProject environment(String name, String value) {
    environment.put(name, value);
    return this;
  }

  public TestProject freezeClock(Instant instant) {
    now = instant;
    return this;
  }

  public TestProject keepStaging() {
    keepStaging = true;
    return this;
  }

  public TestProject dryRun(boolean on) {
    dryRun = on;
    return this;
  }

  public Path path(String file) {
    return home.resolve(file);
  }

  public TestProject put(String file, String text) {
    String content = file.equals(Settings.FILE) ? withState(text) : text;
    return put(file, content.getBytes(StandardCharsets.UTF_8));
  }

  public TestProject put(String file, byte[] bytes) {
    try {
      Files.createDirectories(path(file).getParent());
      Files.write(path(file), bytes);
      return this;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public String text(String file) {
    try {
      return Files.readString(path(file));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The names of all files below a folder, hidden ones too, in order. */
  public List<String> files(String folder) {
    if (!Files.exists(path(folder))) {
      return List.of();
    }
    try (Stream<Path> files = Files.walk(path(folder))) {
      return files
          .filter(Files::isRegularFile)
          .map(file -> path(folder).relativize(file).toString())
          .sorted()
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * Writes {@code flows/NAME.yaml}. Each step is YAML, usually one line, so the first stands on
   * line 2.
   */
  public TestProject flow(String name, String... steps) {
    StringBuilder yaml = new StringBuilder("steps:\n");
    for (String step : steps) {
      yaml.append("  - ").append(step.indent(4).stripLeading());
    }
    return put("flows/" + name + ".yaml", yaml.toString());
  }

  /** Runs steps as the flow {@code main}, and returns the last payload with rows as an array. */
  public @Nullable Object run(String... steps) {
    return runOn(null, steps);
  }

  /** Like {@link #run}, with a first payload. */
  public @Nullable Object runOn(@Nullable Object payload, String... steps) {
    return flow("main", steps).runFlow("main", Map.of(), payload);
  }

  /** Runs a flow of the project. Its failure is thrown. */
  public @Nullable Object runFlow(
      String name, Map<String, Object> parameters, @Nullable Object payload) {
    try (Project project = open()) {
      Outcome outcome =
          project
              .start(project.load(path("flows/" + name + ".yaml")), parameters, Message.of(payload))
              .outcome()
              .orTimeout(PATIENCE.toSeconds(), TimeUnit.SECONDS)
              .join();
      if (outcome.error() != null) {
        throw outcome.error();
      }
      return outcome.result() == null ? null : plain(outcome.result().payload());
    }
  }

  private static @Nullable Object plain(@Nullable Object payload) {
    if (payload instanceof Rows rows) {
      try (rows) {
        return Values.plain(rows);
      }
    }
    return payload;
  }

  /** Runs steps that must fail, at load or later, and returns the message. */
  public String failure(String... steps) {
    try {
      throw new AssertionError("The flow did not fail. It gave " + Json.write(run(steps)));
    } catch (FlowException e) {
      return e.getMessage();
    }
  }

  /** The texts logged so far. */
  public List<String> logs() {
    return logs.stream().map(LogLine::text).toList();
  }

  public List<LogLine> logLines() {
    return List.copyOf(logs);
  }

  /** The value that some YAML spells, for short inputs and expectations. */
  public static @Nullable Object yaml(String text) {
    Problems problems = new Problems();
    Element element = YamlReader.read("test", text, problems);
    problems.throwIfAny();
    return Objects.requireNonNull(element).value();
  }

  public Project open() {
    return Project.open(
        home, new ProjectOptions(null, environment, now, keepStaging, dryRun, logs::add));
  }
}
