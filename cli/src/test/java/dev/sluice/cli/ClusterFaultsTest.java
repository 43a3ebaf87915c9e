package dev.sluice.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.api.Daemons;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.FutureTask;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.io.TempDir;

/**
 * Three workers load files and fire a schedule through one fault after another. The property {@code
 * cluster.rounds} adds that many faults at random moments.
 */
@EnabledIf("dev.sluice.testing.servers.OwnTemporal#isInstalled")
class ClusterFaultsTest {
  private static final int ROWS_PER_FILE = 3;
  private static final int FILES_PER_FAULT = 30;
  private static final String FILES = "dev.sluice.engine.files.";
  private static final Killer.Stage BEFORE_COMMIT =
      new Killer.Stage(FILES + "Journal", "committing");
  private static final Killer.Stage IN_COMMIT =
      new Killer.Stage("dev.sluice.engine.commit.Commit", "commitDatabases");
  private static final Killer.Stage AFTER_COMMIT = new Killer.Stage(FILES + "Journal", "purging");

  private final List<TestCluster.Member> workers = new ArrayList<>();

  /** Seconds in which a tick could find its database away, and then fails as on one machine. */
  private final Set<Long> databaseAway = new HashSet<>();

  private TestCluster cluster;
  private int files;
  private int started;

  @BeforeEach
  void begin(@TempDir Path root) throws IOException {
    cluster = new TestCluster(root);
    cluster.postgres.run("create table t (n int); create table ticks (due timestamptz)");
    cluster.flow(
        "load",
        """
        steps:
          - folder-capture: {path: SHARED/in, settle: 100ms, concurrency: 3}
          - read: {}
          - write-table: {connection: db, table: t}
          - sql: {connection: db, sql: "select pg_sleep(0.1)"}
          - write: {path: "SHARED/out/{{ msg.file.name }}.json", ifExists: fail}
          - file-operations: {operation: delete}
        """);
    cluster.flow(
        "tick",
        """
        steps:
          - schedule: {every: 1s, overlap: allow}
          - sql: {connection: db, sql: "insert into ticks values ({{ message.time }})"}
        """);
    Files.createDirectories(cluster.shared.resolve("in"));
  }

  @AfterEach
  void end() {
    cluster.close();
  }

  @Test
  void everyRowArrivesOnceAndEveryTickFiresOnce() throws Exception {
    workers.add(startWorker());
    workers.add(startWorker());
    withThirdWorker(AFTER_COMMIT, (third, wake) -> third.kill());
    withThirdWorker(IN_COMMIT, this::pauseUntilOthersHaveDoneAll);
    workers.add(startWorker());
    restartTemporal();
    restartPostgres();

    Random random = new Random(Long.getLong("cluster.seed", 1));
    for (int round = 0; round < Integer.getInteger("cluster.rounds", 0); round++) {
      causeAnyFault(random);
    }
    assertEachTickFiredOnce();
    assertAllArrivedOnce();
    assertThat(cluster.logs().lines().filter(line -> line.matches(".*(Unexpected|\tat ).*")))
        .isEmpty();
  }

  private TestCluster.Member startWorker(String... javaOptions) throws IOException {
    return cluster.worker("worker" + ++started, javaOptions);
  }

  private interface Fault {
    void strike(TestCluster.Member standingStill, Runnable wake) throws Exception;
  }

  /** Has a further worker come to a stage of a file's commit, and stand still there. */
  private void withThirdWorker(Killer.Stage stage, Fault fault) throws Exception {
    try (Killer killer = new Killer()) {
      TestCluster.Member third = startWorker(killer.javaOption());
      FutureTask<Optional<Runnable>> pause = new FutureTask<>(() -> killer.pauseWithFilesAt(stage));
      Daemons.start("killer", pause);
      for (int second = 0; !pause.isDone(); second++) {
        assertThat(second).as(cluster::logs).isLessThan(180);
        if (cluster.entriesOf("in").size() < FILES_PER_FAULT / 2) {
          dropFiles();
        }
        Thread.sleep(1000);
      }
      fault.strike(third, pause.get().orElseThrow(() -> new AssertionError(cluster.logs())));
      assertAllArrivedOnce();
      third.kill();
    }
  }

  private void pauseUntilOthersHaveDoneAll(TestCluster.Member paused, Runnable wake) {
    assertAllArrivedOnce();
    wake.run();
    awaitNewStart(paused);
  }

  private void awaitNewStart(TestCluster.Member woken) {
    cluster.eventually(
        () -> assertThat(woken.log()).containsPattern("(?s)starts anew.*Working for"));
  }

  private void restartTemporal() throws IOException {
    dropFilesAndAwaitSome();
    cluster.temporal.kill();
    cluster.temporal.start();
    assertAllArrivedOnce();
  }

  private void restartPostgres() throws IOException {
    dropFilesAndAwaitSome();
    long from = Instant.now().getEpochSecond();
    cluster.postgres.kill();
    cluster.postgres.start();
    LongStream.rangeClosed(from - 2, Instant.now().getEpochSecond() + 2).forEach(databaseAway::add);
    assertAllArrivedOnce();
  }

  private void causeAnyFault(Random random) throws Exception {
    int fault = random.nextInt(6);
    if (fault == 0) {
      restartTemporal();
    } else if (fault == 1) {
      restartPostgres();
    } else if (fault == 2) {
      withThirdWorker(
          List.of(BEFORE_COMMIT, IN_COMMIT, AFTER_COMMIT).get(random.nextInt(3)),
          this::pauseUntilOthersHaveDoneAll);
    } else {
      dropFilesAndAwaitSome();
      Thread.sleep(random.nextInt(1000));
      TestCluster.Member victim = workers.get(random.nextInt(workers.size()));
      if (fault == 3) {
        victim.signal("STOP");
        Thread.sleep(5000 + random.nextInt(5000));
        victim.signal("CONT");
      } else {
        victim.signal(fault == 4 ? "KILL" : "TERM");
        workers.set(workers.indexOf(victim), startWorker());
      }
      assertAllArrivedOnce();
    }
  }

  private void dropFiles() throws IOException {
    for (int i = 0; i < FILES_PER_FAULT; i++) {
      int first = files++ * ROWS_PER_FILE;
      cluster.put("in/" + first + ".csv", "n\n" + first + "\n" + (first + 1) + "\n" + (first + 2));
    }
  }

  private void dropFilesAndAwaitSome() throws IOException {
    long before = cluster.count("t");
    dropFiles();
    cluster.eventually(() -> assertThat(cluster.count("t")).isGreaterThan(before));
  }

  private void assertAllArrivedOnce() {
    cluster.eventually(
        () -> {
          assertThat(cluster.entriesOf("in")).isEmpty();
          assertThat(cluster.entriesOf("out"))
              .hasSize(files)
              .allMatch(name -> name.endsWith(".json"));
        });
    assertThat(cluster.postgres.run("select count(*) || ' ' || count(distinct n) from t"))
        .as(cluster.logs())
        .containsExactly(files * ROWS_PER_FILE + " " + files * ROWS_PER_FILE);
  }

  private void assertEachTickFiredOnce() {
    long last = Instant.now().getEpochSecond();
    cluster.eventually(
        () -> {
          List<Long> fired =
              cluster
                  .postgres
                  .run("select extract(epoch from due)::bigint from ticks order by 1")
                  .stream()
                  .map(Long::valueOf)
                  .toList();
          List<Long> owed =
              LongStream.rangeClosed(fired.get(0), last)
                  .filter(second -> !databaseAway.contains(second))
                  .boxed()
                  .toList();
          assertThat(fired).doesNotHaveDuplicates().containsAll(owed);
        });
  }
}
