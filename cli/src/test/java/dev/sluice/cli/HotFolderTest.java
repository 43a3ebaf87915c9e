package dev.sluice.cli;

import static dev.sluice.testing.flows.TestProject.yaml;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sluice.api.value.Values;
import dev.sluice.engine.run.Bookkeeper;
import dev.sluice.testing.flows.TestProject;
import dev.sluice.testing.flows.TestRuntime;
import dev.sluice.testing.servers.Server;
import dev.sluice.testing.servers.TestDatabase;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The hot folder, with a real database behind it. */
class HotFolderTest {

  private static final String LOAD = "write-table: {connection: db, table: t}";
  private static final String DELETE = "file-operations: {operation: delete}";

  private TestProject project;
  private Shell shell;
  private TestDatabase database;

  @BeforeEach
  void begin(@TempDir Path home) throws IOException {
    database = TestDatabase.create(Server.POSTGRESQL);
    database.execute("create table t (n int, arrival serial)");
    project = new TestProject(home).connection("db", database.yaml());
    Files.createDirectory(project.path("in"));
    shell = new Shell(home);
  }

  @AfterEach
  void end() {
    database.close();
  }

  private static String capture(String options) {
    return "folder-capture: {path: in, settle: 50ms, " + options + "}";
  }

  private void drop(String name, Object... values) {
    project.put(
        "in/" + name,
        "n\n" + Stream.of(values).map(value -> value + "\n").collect(Collectors.joining()));
  }

  private void dropMany(int count) {
    IntStream.range(0, count).forEach(n -> drop("%04d.csv".formatted(n), n));
  }

  private String loaded() {
    return database.one("select coalesce(string_agg(n::text, ' ' order by arrival), '') from t");
  }

  private void awaitLoaded(String expected) {
    await()
        .atMost(Duration.ofSeconds(30))
        .untilAsserted(() -> assertThat(loaded()).isEqualTo(expected));
  }

  private void awaitFiles(String... names) {
    await()
        .atMost(Duration.ofSeconds(30))
        .ignoreExceptions()
        .untilAsserted(() -> assertThat(project.files("in")).containsExactly(names));
  }

  private void awaitLog(String text) {
    await()
        .atMost(Duration.ofSeconds(30))
        .until(() -> project.logs().stream().anyMatch(line -> line.contains(text)));
  }

  private TestRuntime serve(String... steps) {
    return new TestRuntime(project).steps(steps);
  }

  @Test
  void takesTheOldestFirstAndPrintsALineAFile() throws IOException {
    drop("b März \"1\".csv", 2, 3);
    drop("z.csv", 1);
    Files.setLastModifiedTime(project.path("in/z.csv"), FileTime.fromMillis(1000));
    project.flow("load", capture(""), "read: {}", LOAD, DELETE);
    assertThat(shell.expect(0, "run", "flows/load.yaml").out())
        .isEqualTo("{\"rows\":1}\n{\"rows\":2}\n");
    assertThat(loaded()).isEqualTo("1 2 3");
    assertThat(project.path("in")).isEmptyDirectory();
    assertThat(database.one("select count(*) from sluice_receipts")).isEqualTo("0");
  }

  @Test
  void describesTheFile() {
    drop("day.1.csv", 1);
    try (TestRuntime runtime = serve(capture(""), "{probe: , id: out}")) {
      assertThat(Values.object((Map<?, ?>) runtime.next("out").get("file")))
          .containsEntry("path", project.path("in/day.1.csv").toString())
          .containsEntry("basename", "day.1.csv")
          .containsEntry("name", "day.1")
          .containsEntry("ext", ".csv")
          .containsEntry("size", 4L)
          .containsEntry("event", "add");
    }
  }

  @Test
  void leavesWhatIsUnfinishedOrUnwanted() {
    List<String> left =
        List.of(".hidden.csv", "a.csv.part", "b.TMP", "notes.txt", "sub/deep.csv", "~$c.csv");
    left.forEach(name -> drop(name, 0));
    project.put("in/empty.csv", "");
    drop("UPPER.CSV", 1);
    project.run(capture("pattern: ['*.csv', '*.tmp', '*.part']"), "read: {}", LOAD, DELETE);
    assertThat(loaded()).isEqualTo("1");
    assertThat(project.files("in")).containsAll(left).contains("empty.csv").hasSize(7);
  }

  @Test
  void aFileLeftInPlaceIsTakenAgainOnlyWhenItChanges() {
    drop("sub/a.csv", 1);
    String[] steps = {capture("recursive: true"), "read: {}", LOAD};
    project.run(steps);
    project.run(
        "link-in: {}", "log: {message: an edit above the trigger}", steps[0], steps[1], steps[2]);
    project.run(steps);
    assertThat(loaded()).isEqualTo("1");
    drop("sub/a.csv", 22);
    project.run(steps);
    assertThat(loaded()).isEqualTo("1 22");
  }

  @Test
  void aNewFileOfTheSameNameAndSizeIsTakenToo() {
    try (TestRuntime unused = serve(capture(""), "read: {}", LOAD, DELETE)) {
      drop("day.csv", 1);
      awaitFiles();
      drop("day.csv", 2);
      awaitLoaded("1 2");
    }
  }

  @Test
  void waitsForTheDoneFileAndRemovesIt() {
    drop("a.csv", 1);
    drop("b.csv", 2);
    project.put("in/b.done", "");
    project.run(capture("doneFile: .done"), "read: {}", LOAD, DELETE);
    assertThat(loaded()).isEqualTo("2");
    assertThat(project.files("in")).containsExactly("a.csv");
  }

  @Test
  void waitsForAWriterThatPauses() throws IOException {
    try (TestRuntime unused = serve(capture(""), "read: {}", LOAD, DELETE)) {
      try (OutputStream slow = Files.newOutputStream(project.path("in/a.csv"))) {
        slow.write("n\n1\n".getBytes(StandardCharsets.UTF_8));
        awaitLog("open for writing");
        slow.write("2\n".getBytes(StandardCharsets.UTF_8));
      }
      awaitLoaded("1 2");
    }
  }

  @Test
  void aFileThatGrowsDuringItsRunArrivesOnce() throws IOException {
    drop("a.csv", 1);
    String held = "sql: {connection: db, sql: select pg_advisory_xact_lock(1)}";
    try (Connection holder = database.connect();
        Statement lock = holder.createStatement()) {
      lock.execute("select pg_advisory_lock(1)");
      try (TestRuntime runtime =
          serve(capture(""), "read: {}", LOAD, "{probe: , id: loaded}", held, DELETE)) {
        runtime.next("loaded");
        Files.writeString(project.path("in/a.csv"), "2\n", StandardOpenOption.APPEND);
        lock.execute("select pg_advisory_unlock(1)");
        awaitFiles();
      }
    } catch (SQLException e) {
      throw new AssertionError(e);
    }
    assertThat(loaded()).isEqualTo("1 2");
  }

  @Test
  void runsShareCommitsAndAFailureUndoesOnlyItsOwn() {
    database.execute("alter table t add check (n >= 0), add tx bigint default txid_current()");
    dropMany(300);
    drop("0100.csv", 1000, -1);
    drop("0200.csv", 2000, "seven");
    project.put("in/failed/0200.csv", "an earlier one");
    String log = "write: {path: 'out/{{ msg.file.name }}.json'}";
    project.flow("load", capture(""), "read: {}", LOAD, DELETE, log);
    assertThat(shell.expect(1, "run", "flows/load.yaml").err()).contains("2 of 300 files failed");
    assertThat(database.query("select count(distinct n), count(*), max(n) from t"))
        .containsExactly(List.of("298", "298", "299"));
    assertThat(Integer.parseInt(database.one("select count(distinct tx) from t"))).isLessThan(298);
    assertThat(project.files("out")).hasSize(298);
    assertThat(project.files("in"))
        .containsExactly(
            "failed/0100.csv",
            "failed/0100.csv.error.txt",
            "failed/0200 (2).csv",
            "failed/0200 (2).csv.error.txt",
            "failed/0200.csv");
    assertThat(project.text("in/failed/0200 (2).csv.error.txt")).contains("0200.csv:3", "seven");
  }

  @ParameterizedTest
  @EnumSource(Server.class)
  void rowsThatTravelTogetherFailOnlyTheFileAtFault(Server server) {
    try (TestDatabase target = TestDatabase.create(server)) {
      target.execute("create table t (n int primary key)");
      project.connection("target", target.yaml());
      dropMany(200);
      drop("0150.csv", 1000, 7);
      String load = "write-table: {connection: target, table: t}";
      project.flow("load", capture(""), "read: {}", LOAD, "read: {}", load, DELETE);
      assertThat(shell.expect(1, "run", "flows/load.yaml").err()).contains("1 of 200 files failed");
      String totals = "select count(*), max(n) from t";
      assertThat(target.query(totals)).containsExactly(List.of("199", "199"));
      assertThat(database.query(totals)).containsExactly(List.of("199", "199"));
      assertThat(project.text("in/failed/0150.csv.error.txt")).contains("0150.csv:3");
    }
  }

  @Test
  void aLaterStepOrHandlerIsNotBlamedForRowsThatWereHeld() {
    database.execute("alter table t add check (n >= 0)");
    dropMany(200);
    drop("0150.csv", 1000, -1);
    String upsert = "write-table: {connection: db, table: seen, mode: upsert, keys: [n]}";
    String guarded = "block: {steps: [{read: {}}, {%s}], onError: [{write: {path: handled.json}}]}";
    project.flow("load", capture(""), guarded.formatted(upsert), "read: {}", LOAD, DELETE);
    assertThat(shell.expect(1, "run", "flows/load.yaml").err()).contains("1 of 200 files failed");
    assertThat(database.query("select count(*) from t union all select count(*) from seen"))
        .containsExactly(List.of("199"), List.of("199"));
    assertThat(project.files("in")).containsExactly("failed/0150.csv", "failed/0150.csv.error.txt");
    assertThat(project.path("handled.json")).doesNotExist();
  }

  @Test
  void checkSaysWhereRowsArriveAtLeastOnce() {
    project.connection("other", "{url: 'jdbc:sqlite:other.db', receipts: false}");
    String other = "write-table: {connection: other, table: t}";
    project.flow("once", capture(""), "write-table: {connection: temp, table: t}", LOAD);
    project.flow("plain", "read: {path: a.csv}", LOAD, "commit: {}", other);
    assertThat(shell.expect(0, "check").err()).doesNotContain("warning");

    project.flow("two", capture(""), LOAD, other);
    project.flow("early", capture(""), LOAD, "commit: {}");
    project.flow("without", capture(""), other);
    assertThat(shell.expect(0, "check").err())
        .containsPattern(
            "two.yaml.*at least once, as the run writes to several databases: db, other")
        .containsPattern("early.yaml.*at least once, as commit commits before the run's end")
        .containsPattern("without.yaml.*at least once, as connection .other. has receipts: false");
  }

  @Test
  void aSharedCommitThatIsRefusedFailsOnlyTheFileAtFault() {
    database.execute("alter table t add unique (n) deferrable initially deferred");
    dropMany(200);
    drop("0150.csv", 149);
    project.flow("load", capture(""), "read: {}", LOAD, DELETE);
    shell.expect(1, "run", "flows/load.yaml");
    assertThat(database.one("select count(*) from t")).isEqualTo("199");
    assertThat(project.files("in")).containsExactly("failed/0150.csv", "failed/0150.csv.error.txt");
  }

  @Test
  void severalAtATimeArriveOnce() {
    dropMany(200);
    project.run(capture("concurrency: 4"), "read: {}", LOAD, DELETE);
    assertThat(database.query("select count(distinct n), count(*) from t"))
        .containsExactly(List.of("200", "200"));
  }

  @Test
  void filesWaitInOrderWhileTheDatabaseIsDown() {
    String name = database.one("select current_database()");
    dropMany(3);
    try (TestDatabase other = TestDatabase.create(Server.POSTGRESQL)) {
      other.execute("alter database " + name + " allow_connections false");
      try (TestRuntime unused = serve(capture(""), "read: {}", LOAD, DELETE)) {
        awaitLog("Cannot open");
        assertThat(project.files("in")).containsExactly("0000.csv", "0001.csv", "0002.csv");
        other.execute("alter database " + name + " allow_connections true");
        awaitLoaded("0 1 2");
      }
    }
  }

  @Test
  void aConnectionThatBreaksDuringItsCommitLosesAndRepeatsNothing() {
    database.execute(
        """
        create sequence commits;
        create function die() returns trigger language plpgsql as $$ begin
          if nextval('commits') = 2 then perform pg_terminate_backend(pg_backend_pid()); end if;
          return null; end $$;
        create constraint trigger die after insert on t initially deferred
          for each row execute function die()""");
    dropMany(4);
    try (TestRuntime unused = serve(capture(""), "read: {}", LOAD, DELETE)) {
      awaitLoaded("0 1 2 3");
      awaitFiles();
    }
  }

  @Test
  void aFolderThatVanishesIsReportedAndWatchedAgain() throws IOException {
    drop("a.csv", 1);
    try (TestRuntime unused = serve(capture(""), "read: {}", LOAD)) {
      awaitLoaded("1");
      Files.move(project.path("in"), project.path("away"));
      awaitLog("There is no folder in");
      project.put("away/b.csv", "n\n2\n");
      Files.move(project.path("away"), project.path("in"));
      awaitLoaded("1 2");
    }
  }

  @Test
  void twoProcessesNeverWorkOnOneFolder() throws Exception {
    drop("a.csv", 1);
    try (TestRuntime unused = serve(capture(""), "read: {}", LOAD)) {
      awaitLoaded("1");
      assertThat(shell.start("run", "flows/main.yaml").waitFor()).isEqualTo(1);
      assertThat(project.text("process.log")).contains("Another Sluice");
    }
  }

  @Test
  void aFileWhoseMessageIsParkedIsDoneOnlyWhenWhatFollowsIs() {
    String[] steps = {
      capture(""), "read: {}", "join: {mode: custom, build: array, count: 2}", "{probe: , id: out}"
    };
    drop("a.csv", 1);
    try (TestRuntime runtime = serve(capture(""), "{probe: , id: seen}", steps[1], steps[2])) {
      runtime.next("seen");
    }
    drop("b.csv", 2);
    try (TestRuntime runtime = serve(steps)) {
      assertThat(runtime.next("out").payload()).isEqualTo(yaml("[[{n: '1'}], [{n: '2'}]]"));
      await().until(() -> runtime.project().service(Bookkeeper.class).marks().all().size() == 2);
    }
  }

  @Test
  void aFailureAfterADelayStillSetsTheFileAside() {
    drop("a.csv", "seven");
    drop("b.csv", 2);
    try (TestRuntime unused =
        serve(
            capture(""),
            "delay: {timeout: 20, timeoutUnits: milliseconds}",
            "read: {}",
            LOAD,
            DELETE)) {
      awaitFiles("failed/a.csv", "failed/a.csv.error.txt");
      awaitLoaded("2");
    }
  }

  @Test
  void aHandledErrorCountsAsDone() {
    drop("a.csv", "seven");
    project.run(
        capture(""),
        "read: {}",
        LOAD,
        "catch: {handled: true}",
        "file-operations: {operation: move, target: odd/}");
    assertThat(project.files("odd")).containsExactly("a.csv");
    assertThat(project.files("in")).isEmpty();
  }

  @Test
  void withoutTheRightToMakeReceiptsTheErrorGivesTheirDefinition() {
    database.execute(
        """
        create function refuse() returns event_trigger language plpgsql as $$ begin raise 'no DDL'; end $$;
        create event trigger refuse on ddl_command_start execute function refuse()""");
    drop("a.csv", 1);
    assertThat(project.failure(capture(""), "read: {}", LOAD, DELETE))
        .contains("create table \"public\".sluice_receipts", "receipts: false");
    assertThat(project.files("in")).containsExactly("a.csv");
    project
        .connection("db", database.yaml().replace("}", ", receipts: false}"))
        .runFlow("main", Map.of(), null);
    assertThat(loaded()).isEqualTo("1");
  }
}
