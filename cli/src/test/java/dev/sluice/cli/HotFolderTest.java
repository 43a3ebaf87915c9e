package dev.sluice.cli;

import static dev.sluice.testing.flows.TestProject.yaml;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sluice.api.value.Values;
import dev.sluice.engine.commit.Bookkeeper;
import dev.sluice.testing.flows.TestRuntime;
import dev.sluice.testing.servers.Server;
import dev.sluice.testing.servers.TestDatabase;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The hot folder, with a real database behind it. */
class HotFolderTest extends HotFolderFixture {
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
  void aFailedFileHasItsReasonWhateverItsName() throws Exception {
    drop("x".repeat(250) + ".csv", "no number");
    Process latin1 =
        new ProcessBuilder("sh", "-c", "echo n > \"$(printf 'caf\\351.csv')\"")
            .directory(project.path("in").toFile())
            .start();
    assertThat(latin1.waitFor()).isZero();
    project.flow("load", capture(""), "read: {}", LOAD, DELETE);
    shell.expect(1, "run", "flows/load.yaml");
    assertThat(project.text("in/failed/" + "x".repeat(245) + ".error.txt")).contains("no number");
    assertThat(project.text("in/failed/caf\uFFFD.csv.error.txt")).contains("is not UTF-8");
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
  void aFileThatItsRunMovesWithinTheFolderIsNoNewFile() {
    String[] steps = {
      capture("recursive: true"),
      "read: {}",
      LOAD,
      "file-operations: {operation: move, target: in/done/}"
    };
    drop("a.csv", 1);
    try (TestRuntime unused = serve(steps)) {
      awaitFiles("done/a.csv");
      drop("b.csv", 2);
      awaitFiles("done/a.csv", "done/b.csv");
    }
    drop("c.csv", 3);
    try (TestRuntime unused = serve(steps)) {
      awaitFiles("done/a.csv", "done/b.csv", "done/c.csv");
    }
    assertThat(loaded()).isEqualTo("1 2 3");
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
  void aFileThatAppearsEmptyIsTakenOnceItIsFilled() {
    try (TestRuntime unused = serve(capture(""), "read: {}", LOAD, DELETE)) {
      project.put("in/a.csv", "");
      drop("b.csv", 1);
      awaitLoaded("1");
      awaitFiles("a.csv");
      drop("a.csv", 2);
      awaitFiles();
    }
    assertThat(loaded()).isEqualTo("1 2");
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
}
