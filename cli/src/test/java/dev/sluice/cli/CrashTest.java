package dev.sluice.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sluice.api.value.Values;
import dev.sluice.testing.flows.TestProject;
import dev.sluice.testing.servers.Server;
import dev.sluice.testing.servers.TestDatabase;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Kills a hot folder's process at each stage of a commit, during recovery, and at random moments.
 * {@code -Dkills=N} and {@code -Dseed=N} set the number and the choice of the random kills.
 */
class CrashTest {

  private static final String FILES = "dev.sluice.engine.files.";
  private static final String RECEIPTS = "dev.sluice.jdbc.Receipts";
  private static final Killer.Stage PUBLISHING = new Killer.Stage(FILES + "Publication", "publish");

  /** In the order in which a commit passes them. */
  private static final List<Killer.Stage> STAGES =
      List.of(
          new Killer.Stage(RECEIPTS, "write"),
          new Killer.Stage(FILES + "Journal", "committing"),
          new Killer.Stage("dev.sluice.engine.commit.Commit", "commitDatabases"),
          PUBLISHING,
          new Killer.Stage(FILES + "Publication", "appendTo"),
          new Killer.Stage("dev.sluice.engine.state.MarkStore", "save"),
          new Killer.Stage(FILES + "Journal", "purging"),
          new Killer.Stage(FILES + "Journal", "planEnded"),
          new Killer.Stage(RECEIPTS, "remove"),
          new Killer.Stage(FILES + "Aside", "purge"),
          new Killer.Stage(FILES + "Journal", "finish"));

  private static final int FILES_A_ROUND = 30;

  private final Random random = new Random(Long.getLong("seed", 1));
  private TestProject project;
  private Shell shell;
  private int dropped;

  /** Half of the files are moved away by their runs. The others stay, and need a mark. */
  @BeforeEach
  void begin(@TempDir Path home) {
    project = new TestProject(home);
    shell = new Shell(home);
    project.flow(
        "load",
        "folder-capture: {path: in, settle: 20ms}",
        "read: {}",
        "write-table: {connection: db, table: t}",
        "read: {}",
        "write: {path: all.csv, ifExists: append}",
        "switch: {property: file.name, rules: [{t: cont, v: moves}]}",
        "file-operations: {operation: move, target: archive/}");
  }

  private void dropFiles() {
    for (int end = dropped + FILES_A_ROUND; dropped < end; dropped++) {
      project.put("in/" + name(dropped), content(dropped));
    }
  }

  private static String name(int file) {
    return (file % 2 == 0 ? "moves-" : "stays-") + file + ".csv";
  }

  private static String content(int file) {
    return "n\n" + 2 * file + "\n" + (2 * file + 1) + "\n";
  }

  private boolean killAt(Killer.Stage stage, int time) throws Exception {
    dropFiles();
    return Killer.killAt(stage, time, shell, "run", "flows/load.yaml");
  }

  private void killAtRandom(int kills) throws Exception {
    for (int killed = 0; killed < kills; ) {
      if (random.nextBoolean()) {
        killed += killAt(STAGES.get(random.nextInt(STAGES.size())), 1 + random.nextInt(3)) ? 1 : 0;
      } else {
        killed += killSoonAfterTheFirstCommit() ? 1 : 0;
      }
    }
  }

  private boolean killSoonAfterTheFirstCommit() throws Exception {
    dropFiles();
    long before = project.path("all.csv").toFile().length();
    Process process = shell.start("run", "flows/load.yaml");
    await()
        .pollInterval(Duration.ofMillis(2))
        .until(() -> !process.isAlive() || project.path("all.csv").toFile().length() > before);
    boolean ended = process.waitFor(random.nextInt(150), TimeUnit.MILLISECONDS);
    process.destroyForcibly().waitFor();
    return !ended;
  }

  private void assertAllArrivedOnce() {
    shell.expect(0, "run", "flows/load.yaml");
    List<Long> expected = LongStream.range(0, 2L * dropped).boxed().toList();
    assertThat(
            Values.elements(
                project.run("query: {connection: db, sql: select n from t order by n}")))
        .isEqualTo(expected.stream().map(n -> Map.of("n", n)).toList());
    assertThat(project.text("all.csv").lines().skip(1).map(Long::valueOf).sorted())
        .containsExactlyElementsOf(expected);
    for (int file = 0; file < dropped; file++) {
      assertThat(project.text((file % 2 == 0 ? "archive/" : "in/") + name(file)))
          .isEqualTo(content(file));
    }
    assertThat(project.files("in")).hasSize(dropped / 2);
    assertThat(project.files("archive")).hasSize(dropped / 2);
    assertThat(project.files(".sluice/journal")).isEmpty();
    assertThat(project.run("query: {connection: db, sql: select * from sluice_receipts}"))
        .isEqualTo(List.of());
  }

  private void connect(String settings) {
    project.connection("db", settings).run("sql: {connection: db, sql: create table t (n int)}");
  }

  @Test
  void atEveryStageOfACommitAndOfItsRecovery() throws Exception {
    try (TestDatabase database = TestDatabase.create(Server.POSTGRESQL)) {
      connect(database.yaml());
      for (Killer.Stage stage : STAGES) {
        assertThat(killAt(stage, 1)).as("killed at %s", stage).isTrue();
        shell.expect(0, "run", "flows/load.yaml");
      }
      assertThat(killAt(PUBLISHING, 1)).isTrue();
      for (Killer.Stage stage : STAGES.subList(STAGES.indexOf(PUBLISHING) + 1, STAGES.size())) {
        assertThat(killAt(stage, 1)).as("killed in recovery at %s", stage).isTrue();
      }
      assertAllArrivedOnce();
    }
  }

  @ParameterizedTest
  @EnumSource(Server.class)
  void atRandomMoments(Server server) throws Exception {
    try (TestDatabase database = TestDatabase.create(server)) {
      connect(database.yaml());
      killAtRandom(Integer.getInteger("kills", 3));
      assertAllArrivedOnce();
    }
  }

  @Test
  void atRandomMomentsOnSqlite() throws Exception {
    connect("{url: 'jdbc:sqlite:target.db'}");
    killAtRandom(Integer.getInteger("kills", 3));
    assertAllArrivedOnce();
  }
}
