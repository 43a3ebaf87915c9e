package dev.sluice.cli.flowtest;

import dev.sluice.api.FlowException;
import dev.sluice.api.Message;
import dev.sluice.api.value.Values;
import dev.sluice.engine.graph.FlowFile;
import dev.sluice.engine.log.LogLine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.UnaryOperator;
import org.apache.commons.io.file.PathUtils;

/** Runs one test in a sandbox of its own. */
public final class TestRun {
  private final TestFile file;
  private final Sandbox sandbox;
  private final List<String> log;

  private TestRun(TestFile file, Sandbox sandbox, List<String> log) {
    this.file = file;
    this.sandbox = sandbox;
    this.log = log;
  }

  /**
   * Runs a test of the project at {@code home}.
   *
   * @param keep leaves the sandbox of a failed test, for a look
   */
  public static Verdict of(
      FlowTest test, Path home, Map<String, String> environment, boolean keep) {
    long start = System.nanoTime();
    List<String> log = new CopyOnWriteArrayList<>();
    List<String> failures = new ArrayList<>();
    try {
      Path root = Files.createTempDirectory("sluice-test-").toRealPath();
      try {
        Sandbox sandbox = new Sandbox(home, root, test.file(), environment);
        new TestRun(test.file(), sandbox, log)
            .play(test)
            .forEach(failure -> failures.add(sandbox.unroot(failure)));
        if (keep && !failures.isEmpty()) {
          failures.add("The test's files are in " + sandbox.home());
        }
      } finally {
        if (!keep || failures.isEmpty()) {
          PathUtils.deleteDirectory(root);
        }
      }
    } catch (IOException e) {
      failures.add(FlowException.io("use", "the test's temporary folder", e).getMessage());
    } catch (FlowException e) {
      failures.add(e.getMessage());
    }
    return new Verdict(
        test, Duration.ofNanos(System.nanoTime() - start), failures, List.copyOf(log));
  }

  /** Stops at the first run that is not as expected, as the later ones build on it. */
  private List<String> play(FlowTest test) throws IOException {
    List<TestFile.Round> rounds = test.rounds();
    TestFile.Situation situation = file.situation();
    String prefix = "";
    try {
      prepare(situation);
      for (int index = 0; index < rounds.size(); index++) {
        prefix = rounds.size() == 1 ? "" : "Run " + (index + 1) + ": ";
        situation = situation.followedBy(rounds.get(index).situation());
        prepare(situation);
        List<String> failures =
            play(
                rounds.get(index),
                situation,
                Objects.requireNonNullElse(situation.flow(), test.defaultFlow()));
        if (!failures.isEmpty()) {
          return failures.stream().map(prefix::concat).toList();
        }
      }
      return List.of();
    } catch (FlowException e) {
      return List.of(prefix + e.getMessage());
    }
  }

  private List<String> play(TestFile.Round round, TestFile.Situation situation, String flow)
      throws IOException {
    Replacements replacements =
        new Replacements(situation.replace(), file.allow(), flow, round.start());
    Message first = new Message(Values.copyObject(round.message()));
    if (round.payload() != null || !round.message().containsKey(Message.PAYLOAD)) {
      first.setPayload(Values.copy(round.payload()));
    }
    int logged = log.size();
    Runs.Ending ending;
    try (Runs runs = open(situation, replacements::apply)) {
      var unused = runs.project().named(flow);
      replacements.checkNames(sandbox.flowFiles());
      ending = runs.flow(flow, round.parameters(), first);
    }
    if (!replacements.trespasses().isEmpty()) {
      return replacements.trespasses();
    }
    try (Runs looks = new Runs(sandbox.openForLooking(), file.timeout())) {
      List<String> lines = List.copyOf(log);
      return new Inspection(sandbox, looks, round.expect())
          .of(ending, replacements, lines.subList(logged, lines.size()));
    }
  }

  private Runs open(TestFile.Situation situation, UnaryOperator<FlowFile> rewriting) {
    Instant now = situation.now() == null ? null : situation.now().instant();
    return new Runs(sandbox.open(now, this::note, rewriting), file.timeout());
  }

  private void note(LogLine line) {
    log.add(sandbox.unroot(line.level() + " " + line.source() + ": " + line.text()));
  }

  private void prepare(TestFile.Situation situation) throws IOException {
    Given given = situation.given();
    for (String name : given.copy()) {
      sandbox.bring(name, name);
    }
    for (Map.Entry<String, Given.Content> entry : given.files().entrySet()) {
      put(entry.getKey(), entry.getValue());
    }
    if (given.flows().isEmpty() && given.sql().isEmpty() && given.tables().isEmpty()) {
      return;
    }
    try (Runs runs = open(situation, new Replacements(Map.of(), file.allow(), "", null)::apply)) {
      given.flows().forEach(flow -> runs.flow(flow, Map.of(), Message.of(null)).orThrow());
      given
          .sql()
          .forEach(
              (connection, sql) ->
                  runs.step(
                      "given.sql." + connection,
                      "sql",
                      Map.of("connection", connection, "sql", sql),
                      null));
      given.tables().forEach((name, rows) -> addRows(name, rows, runs));
    }
  }

  private void put(String name, Given.Content content) throws IOException {
    if (content.from() != null) {
      sandbox.bring(content.from(), name);
    } else {
      Path target = sandbox.resolve(name);
      PathUtils.createParentDirectories(target);
      Files.writeString(target, content.text());
    }
  }

  private static void addRows(String name, List<Map<String, Object>> rows, Runs runs) {
    TableName table = TableName.parse(name);
    runs.step(
        "given.tables." + name,
        "write-table",
        Map.of("connection", table.connection(), "table", table.table()),
        rows);
  }
}
