package dev.sluice.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sluice.testing.flows.TestProject;
import dev.sluice.testing.flows.TestRuntime;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Rows that travel as messages from a file or a query to a table. */
class SplitRowsTest {
  private static final long ROWS = 3005;
  private static final String READ = "read: {path: in.csv, columns: {n: integer}}";
  private static final String BATCH = "batch: {count: 100}";
  private static final String WRITE = "write-table: {connection: db, table: t}";

  private TestProject project;

  @BeforeEach
  void begin(@TempDir Path home) {
    String lines = LongStream.range(0, ROWS).mapToObj(n -> n + "\n").collect(Collectors.joining());
    project = new TestProject(home).connection("db", "{url: 'jdbc:sqlite:t.db'}");
    project.put("in.csv", "n\n" + lines);
    project.run("sql: {connection: db, sql: create table t (n int primary key)}");
  }

  private void assertStored(long count) {
    assertThat(project.run("query: {connection: db, sql: select count(*) as n from t}"))
        .isEqualTo(List.of(Map.of("n", count)));
  }

  @Test
  void batchesReachTheTableWithTheLastShortOne() {
    project.run(READ, "split:", BATCH, "join:", WRITE);
    assertStored(ROWS);
  }

  @Test
  void aFailureInTheLastBatchUndoesAll() {
    project.run("sql: {connection: db, sql: insert into t values (3004)}");
    assertThat(project.failure(READ, "split:", BATCH, "join:", WRITE)).contains("write-table");
    assertStored(1);
  }

  @Test
  void aQueryFeedsItsOwnConnectionRowByRow() {
    project.run(READ, WRITE);
    project.run(
        "query: {connection: db, sql: select n from t}",
        "split:",
        "change: {rules: [{t: set, p: payload.n, to: payload.n + 10000, tot: jsonata}]}",
        WRITE);
    assertStored(2 * ROWS);
  }

  @Test
  void aListeningRunIsOneTransactionToo() {
    project.run("sql: {connection: db, sql: insert into t values (3004)}");
    try (TestRuntime runtime = new TestRuntime(project)) {
      runtime.between(READ, "split:", "delay: {timeout: 0}", BATCH, "join:", WRITE).send("{}");
      await().until(() -> !project.logs().isEmpty());
    }
    assertStored(1);
  }

  @Test
  void waitingForAnotherRunWithOpenWritesNamesCommit() {
    try (TestRuntime runtime = new TestRuntime(project)) {
      runtime.between(WRITE, BATCH).send("{payload: {n: 1}}");
      await().until(() -> !project.logs().isEmpty());
    }
    assertThat(project.logs().get(0)).contains("Put a commit step before this node");
    assertStored(0);
  }
}
