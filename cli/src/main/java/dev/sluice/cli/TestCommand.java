package dev.sluice.cli;

import dev.sluice.cli.flowtest.FlowTest;
import dev.sluice.cli.flowtest.JunitReport;
import dev.sluice.cli.flowtest.TestRun;
import dev.sluice.cli.flowtest.Verdict;
import dev.sluice.engine.document.InvalidFlowException;
import dev.sluice.engine.document.Place;
import dev.sluice.engine.document.Problems;
import dev.sluice.engine.project.Project;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "test",
    header = "Runs the flow tests in the project's tests folder.",
    description =
        "Each test runs in a temporary folder with temporary databases, and never touches the project's files, databases or state.",
    footer = {"%nExample:", "  sluice test --junit reports/flows.xml"})
final class TestCommand implements Callable<Integer> {
  private static final int LOG_LINES_SHOWN = 20;

  private final Terminal terminal;

  @Parameters(
      arity = "0..1",
      paramLabel = "PROJECT|TEST_FILE",
      description = "What to test. Without it, the project that you are in.")
  private Path target = Path.of(".");

  @Option(
      names = "--only",
      paramLabel = "TEXT",
      description = "Runs only the tests whose name contains this.")
  private String only = "";

  @Option(
      names = "--junit",
      paramLabel = "FILE",
      description = "Also writes a report for a CI server.")
  private @Nullable Path junit;

  @Option(
      names = "--keep",
      description = "Leaves the files and databases of failed tests, for a look.")
  private boolean keep;

  TestCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() {
    Path path = terminal.find(target, Files::exists, "project or test file");
    Path home = homeOf(path);
    List<Verdict> verdicts = new ArrayList<>();
    for (FlowTest test : chooseTests(path, home)) {
      Verdict verdict = TestRun.of(test, home, terminal.environment(), keep);
      show(verdict);
      verdicts.add(verdict);
    }
    if (junit != null) {
      JunitReport.write(verdicts, terminal.folder().resolve(junit));
    }
    long failed = verdicts.stream().filter(verdict -> !verdict.passed()).count();
    terminal.print((verdicts.size() - failed) + " passed, " + failed + " failed.");
    return failed == 0 ? Main.DONE : Main.FAILED;
  }

  private static Path homeOf(Path path) {
    Path home = Project.homeOf(path);
    boolean isTestFolder =
        home.endsWith(FlowTest.FOLDER) && !Files.isDirectory(home.resolve(FlowTest.FOLDER));
    return isTestFolder ? Objects.requireNonNull(home.getParent()) : home;
  }

  private List<FlowTest> chooseTests(Path path, Path home) {
    Problems problems = new Problems();
    List<FlowTest> tests = new ArrayList<>();
    for (Path file : Files.isDirectory(path) ? FlowTest.filesOf(home) : List.of(path)) {
      tests.addAll(FlowTest.read(file, home, problems));
    }
    problems.throwIfAny();
    if (tests.isEmpty()) {
      throw new InvalidFlowException(
          Place.of(target.toString()), "There are no tests here. They belong in tests/FLOW.yaml.");
    }
    tests.removeIf(test -> !test.name().contains(only));
    if (tests.isEmpty()) {
      throw new InvalidFlowException(
          Place.of("--only"), "No test has \"" + only + "\" in its name.");
    }
    return tests;
  }

  private void show(Verdict verdict) {
    FlowTest test = verdict.test();
    terminal.print(
        (verdict.passed() ? "ok    " : "FAIL  ") + test.place().brief() + ": " + test.name());
    if (!verdict.passed()) {
      List<String> log = verdict.log();
      Stream.concat(
              verdict.failures().stream(),
              log.stream().skip(Math.max(0, log.size() - LOG_LINES_SHOWN)))
          .flatMap(String::lines)
          .forEach(line -> terminal.print("      " + line));
    }
  }
}
