package dev.sluice.cli;

import static dev.sluice.testing.flows.TestProject.yaml;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.api.value.Values;
import dev.sluice.testing.flows.TestProject;
import dev.sluice.testing.flows.TestRuntime;
import dev.sluice.testing.servers.Server;
import dev.sluice.testing.servers.TestDatabase;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Kills publishers and listeners during their commits, and counts what arrives. */
class EventCrashTest {

  private static final Killer.Stage BEFORE_THE_DATABASE =
      new Killer.Stage("dev.sluice.engine.commit.Commit", "commitDatabases");
  private static final Killer.Stage BEFORE_THE_STATE =
      new Killer.Stage("dev.sluice.engine.commit.Bookkeeper", "store");
  private static final Killer.Stage BEFORE_THE_END =
      new Killer.Stage("dev.sluice.engine.files.Journal", "planEnded");
  private static final String[] LISTENER = {
    "event-in: {event: e}", "write-table: {connection: db, table: heard}"
  };

  private TestProject project;
  private Shell shell;
  private TestDatabase database;

  @BeforeEach
  void begin(@TempDir Path home) {
    shell = new Shell(home);
    database = TestDatabase.create(Server.POSTGRESQL);
    project = new TestProject(home).connection("db", database.yaml());
    project.run(
        "sql: {connection: db, sql: 'create table sent (n int); create table heard (n int)'}");
    project.flow(
        "send",
        "json-generator: {json: '{n: {{ TOINT(param.n) }} }'}",
        "publish-event: {event: e}",
        "write-table: {connection: db, table: sent}");
    project.flow("hear", LISTENER);
  }

  @AfterEach
  void end() throws Exception {
    database.close();
  }

  private void kill(Killer.Stage stage, String... arguments) throws Exception {
    assertThat(Killer.killAt(stage, 1, shell, arguments)).as("killed at %s", stage).isTrue();
  }

  private void killPublisher(Killer.Stage stage, int number) throws Exception {
    kill(stage, "run", "flows/send.yaml", "--param", "n=" + number);
  }

  private List<Object> numbersIn(String table) {
    return Values.elements(
            project.run("query: {connection: db, sql: select n from " + table + " order by n}"))
        .stream()
        .<Object>map(row -> ((Map<?, ?>) row).get("n"))
        .toList();
  }

  @Test
  void eventsLeaveExactlyWhenTheRowsWereCommitted() throws Exception {
    killPublisher(BEFORE_THE_DATABASE, 1);
    killPublisher(BEFORE_THE_STATE, 2);
    shell.expect(0, "run", "flows/hear.yaml");
    assertThat(numbersIn("heard")).isEqualTo(numbersIn("sent")).containsExactly(2L);
  }

  @Test
  void recoveryDoesNotPublishAgainWhatWasHeardMeanwhile() throws Exception {
    try (TestRuntime server =
        new TestRuntime(project).steps(LISTENER[0], LISTENER[1], "{probe: , id: out}")) {
      killPublisher(BEFORE_THE_END, 1);
      server.next("out");
    }
    shell.expect(0, "run", "flows/hear.yaml");
    assertThat(numbersIn("heard")).containsExactly(1L);
    assertThat(project.files(".sluice/journal")).isEmpty();
    project.connection("state", "{url: 'jdbc:sqlite:.sluice/state.db'}");
    assertThat(project.run("query: {connection: state, sql: select * from applied_commits}"))
        .isEqualTo(List.of());
  }

  @Test
  void withoutReceiptsNoEventIsLost() throws Exception {
    project.connection("db", database.yaml().replaceFirst("\\{", "{receipts: false, "));
    killPublisher(BEFORE_THE_STATE, 1);
    shell.expect(0, "run", "flows/hear.yaml");
    assertThat(numbersIn("heard")).containsExactly(1L);
  }

  @Test
  void aListenersRowsArriveOnce() throws Exception {
    long sent = 0;
    for (Killer.Stage stage : List.of(BEFORE_THE_DATABASE, BEFORE_THE_STATE, BEFORE_THE_END)) {
      for (int i = 0; i < 5; i++) {
        shell.expect(0, "run", "flows/send.yaml", "--param", "n=" + sent++);
      }
      kill(stage, "run", "flows/hear.yaml");
      shell.expect(0, "run", "flows/hear.yaml");
    }
    assertThat(numbersIn("heard")).isEqualTo(LongStream.range(0, sent).boxed().toList());
  }

  @Test
  void anOutageCostsNoAttemptAndABadEventOnlyItself() {
    project.runOn(
        yaml("[{n: 1}, {n: many}, {n: 3}]"), "for-each: {steps: [publish-event: {event: e}]}");
    project.flow("hear", "event-in: {event: e, attempts: 1}", LISTENER[1]);
    project.connection("db", "{url: 'jdbc:postgresql://127.0.0.1:" + closedPort() + "/down'}");
    assertThat(shell.expect(1, "run", "flows/hear.yaml").err()).contains("stay for the next run");
    project.connection("db", database.yaml());
    assertThat(shell.expect(1, "run", "flows/hear.yaml").err())
        .contains("Event 2 ", "set aside", "1 of 3 events failed");
    assertThat(numbersIn("heard")).containsExactly(1L, 3L);
  }

  private static int closedPort() {
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return free.getLocalPort();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
