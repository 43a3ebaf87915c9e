package dev.sluice.cli;

import static dev.sluice.cli.DataflowFixture.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.api.dataflow.DataflowStatus;
import dev.sluice.api.value.Json;
import dev.sluice.engine.project.Project;
import dev.sluice.engine.run.DeployType;
import dev.sluice.testing.flows.TestProject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DataflowCommandTest {
  @TempDir Path home;
  private TestProject project;
  private Shell shell;
  private Process process;

  @BeforeEach
  void makeProject() {
    project =
        new TestProject(home)
            .flow("quick", "log: {message: done}")
            .flow("slow", DataflowFixture.PARKED);
    project
        .flow("broken", "throw: {message: out of paper}")
        .flow("hourly", "schedule: {every: 1h}");
    shell = new Shell(home);
  }

  @AfterEach
  void endProcess() throws InterruptedException {
    if (process != null) {
      process.destroyForcibly().waitFor();
    }
  }

  private String status(String name) {
    Map<?, ?> state =
        (Map<?, ?>) Json.parse(shell.expect(0, "dataflow", "status", name, "--json").out());
    return (String) state.get("status");
  }

  private void awaitStatus(String name, String status) {
    eventually(() -> assertThat(status(name)).isEqualTo(status));
  }

  @Test
  void withoutAServerStartRunsTheJobItself() {
    assertThat(shell.expect(0, "dataflow", "start", "quick").out()).contains("FINISHED");
    assertThat(shell.expect(1, "dataflow", "start", "broken").out())
        .contains("RUN_ERROR", "out of paper");
    assertThat(shell.expect(1, "dataflow", "status", "broken", "--wait", "finished").err())
        .contains("has ended as RUN_ERROR");
    assertThat(
            shell
                .expect(1, "dataflow", "start", "slow", "--wait", "FINISHED", "--timeout", "50ms")
                .err())
        .contains("The time is up");
    assertThat(shell.expect(1, "dataflow", "start", "hourly").err()).contains("sluice serve");
    shell.expect(0, "dataflow", "stop", "hourly");

    assertThat(
            shell
                .expect(0, "dataflow", "list")
                .out()
                .lines()
                .map(line -> line.replaceAll("(\\S+) +(\\S+).*", "$1 $2")))
        .containsExactly(
            "FLOW STATUS", "broken RUN_ERROR", "hourly STOPPED", "quick FINISHED", "slow STOPPED");
    assertThat((List<?>) Json.parse(shell.expect(0, "dataflow", "list", "--json").out()))
        .hasSize(4);
  }

  @Test
  void whatIsUnknownIsNamed() {
    assertThat(shell.expect(2, "dataflow", "start", "quick", "--timeout", "1h").err())
        .contains("--wait FINISHED");
    assertThat(shell.expect(2, "dataflow", "start", "quik").err())
        .contains("Did you mean \"quick\"?");
    assertThat(shell.expect(2, "dataflow", "status", "quick", "--wait", "FINSHED").err())
        .contains("Did you mean \"FINISHED\"?");
  }

  @Test
  void itReachesAServerThatDemandsLogin() throws Exception {
    project.put("sluice.yaml", "profiles: {test: {}}");
    process = shell.start("serve", "--port", "0");
    awaitStatus("hourly", "RUNNING");

    assertThat(shell.expect(0, "dataflow", "start", "slow").out()).contains("RUNNING");
    assertThat(shell.expect(1, "dataflow", "start", "slow").err()).contains("as it is RUNNING");
    assertThat(shell.expect(2, "dataflow", "start", "quick", "--profile", "test").err())
        .contains("Leave out --profile");
    shell.expect(0, "dataflow", "start", "quick", "--wait", "FINISHED");
    shell.expect(0, "dataflow", "stop", "hourly", "--wait", "STOPPED");
    assertThat(shell.expect(0, "dataflow", "start", "hourly").out()).contains("RUNNING");
    assertThat(project.text("process.log")).contains("done");

    process.destroyForcibly().waitFor();
    assertThat(status("slow")).isEqualTo("DISCONNECTED");
    assertThat(shell.expect(0, "dataflow", "stop", "slow").out()).contains("STOPPED");
  }

  @Test
  void runWaitsForItsJobsWhichAnotherCommandOrASignalStops() throws Exception {
    project
        .flow("other", DataflowFixture.PARKED)
        .flow("main", "start-dataflow: {dataflow: slow}", "start-dataflow: {dataflow: other}");
    process = shell.start("run", "flows/main.yaml");
    eventually(() -> assertThat(project.text("process.log")).contains("Waiting for other, slow."));

    shell.expect(0, "dataflow", "stop", "slow", "--wait", "STOPPED");
    assertThat(status("other")).isEqualTo("RUNNING");
    process.destroy();
    process.waitFor();

    assertThat(status("other")).isEqualTo("STOPPED");
  }

  @ParameterizedTest
  @CsvSource({
    "dev.sluice.engine.commit.Commit, commitDatabases",
    "dev.sluice.engine.commit.Commit, saveState",
    "dev.sluice.engine.dataflow.Job, attemptEnded"
  })
  void aJobThatIsKilledAroundItsCommitWritesItsRowsOnce(String className, String method)
      throws Exception {
    project
        .connection("db", "{url: 'jdbc:sqlite:shop.db'}")
        .run("sql: {connection: db, sql: create table t (n int)}");
    project.put(
        "flows/add.yaml",
        "parameters: {n: 0}\nsteps:\n  - sql: {connection: db, sql: 'insert into t values ({{ param.n }})'}");
    Killer.Stage stage = new Killer.Stage(className, method);
    assertThat(Killer.killAt(stage, 1, shell, "dataflow", "start", "add", "-p", "n=7")).isTrue();
    assertThat(status("add")).isEqualTo("DISCONNECTED");

    try (Project served = project.open()) {
      served.listen().deploy(project.path("flows/add.yaml"), DeployType.FULL).started().join();
      served.dataflows().served().resumeJobs();
      eventually(
          () ->
              assertThat(served.dataflows().state("add").status())
                  .isEqualTo(DataflowStatus.FINISHED));
    }

    assertThat(Json.write(project.run("query: {connection: db, sql: select n from t}")))
        .isEqualTo("[{\"n\":7}]");
  }

  @Test
  void theExampleDoesWhatItsReadmeSays() throws IOException {
    Path example = home.resolve("example");
    Shell.copyTree(Shell.REPOSITORY.resolve("examples/dataflows"), example);
    Shell user = new Shell(example);

    user.expect(0, "run", "flows/sell.yaml");
    assertThat(Files.readString(example.resolve("README.md")))
        .contains(user.expect(0, "run", "flows/nightly.yaml").out());

    user.expect(0, "run", "flows/sell.yaml", "--param", "orders=1", "--param", "cents=-5");
    assertThat(user.expect(0, "run", "flows/nightly.yaml").out())
        .contains("\"failed\"", "cents >= 0");
  }

  @Test
  void underRunEachFileOfAHotFolderHasItsOwnTimeout() {
    IntStream.range(0, 11).forEach(name -> project.put("in/" + name + ".txt", "text"));
    project.put(
        "flows/intake.yaml",
        "timeout: 4s\nsteps:\n  - folder-capture: {path: in, settle: 0s}\n  - delay: {timeout: 0.4}");

    assertThat(shell.expect(0, "run", "flows/intake.yaml").out()).hasLineCount(11);
  }
}
