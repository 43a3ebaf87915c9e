package dev.sluice.cli;

import static dev.sluice.testing.flows.TestProject.yaml;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.testing.flows.TestProject;
import dev.sluice.testing.servers.Server;
import dev.sluice.testing.servers.TestDatabase;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** What a run commits and undoes, with the real nodes on each database that has savepoints. */
@ParameterizedClass
@ValueSource(strings = {"POSTGRESQL", "MARIADB", "SQLITE"})
class TransactionsTest {
  private static final String INSERT =
      "sql: {connection: db, sql: 'insert into t values ({{ message }})'}";
  private static final String FAIL = "throw: {message: broken}";

  @Parameter String kind;

  private TestProject project;
  private TestDatabase server;

  @BeforeEach
  void begin(@TempDir Path home) {
    server = kind.equals("SQLITE") ? null : TestDatabase.create(Server.valueOf(kind));
    project =
        new TestProject(home)
            .connection("db", server == null ? "{url: 'jdbc:sqlite:t.db'}" : server.yaml());
    project.run("sql: {connection: db, sql: create table t (n int primary key)}");
  }

  @AfterEach
  void end() throws Exception {
    if (server != null) {
      server.close();
    }
  }

  private static String insert(int number) {
    return "sql: {connection: db, sql: insert into t values (" + number + ")}";
  }

  private static String steps(String... steps) {
    return "[" + String.join(", ", steps) + "]";
  }

  private List<Long> stored() {
    List<?> rows =
        (List<?>) project.run("query: {connection: db, sql: select n from t order by n}");
    return rows.stream().map(row -> (Long) ((Map<?, ?>) row).get("n")).toList();
  }

  @Test
  void aFailureUndoesDatabasesFilesAndCalledFlowsTogether() {
    project.flow("inner", insert(2), "write: {path: out/inner.json}");
    assertThat(project.failure(insert(1), "call-flow: {flow: inner}", FAIL))
        .isEqualTo("flows/main.yaml:4: throw: broken");
    assertThat(stored()).isEmpty();
    assertThat(project.path("out")).doesNotExist();
  }

  @Test
  void aFailureUndoesOnlyWhatFollowsTheLastCommitPoint() {
    project.failure(
        insert(1),
        "write: {path: out/a.json}",
        "commit: ",
        insert(2),
        "write: {path: out/b.json}",
        FAIL);
    assertThat(stored()).containsExactly(1L);
    assertThat(project.files("out")).containsExactly("a.json");
  }

  @Test
  void aFailureInOneBranchRefusesTheOthersWorkButNotItsPlainSteps() {
    project.failure(
        "{log: {message: start}, next: [bad, good]}",
        "{" + FAIL + ", id: bad, next: []}",
        "{log: {message: plain}, id: good}",
        insert(1));
    assertThat(project.logs()).containsExactly("start", "plain");
    assertThat(stored()).isEmpty();
  }

  @Test
  void aBlockUndoesItsOwnWorkEvenAfterADatabaseError() {
    String body = steps(insert(2), "write: {path: out/inner.json}", insert(1));
    project.run(
        insert(1),
        "block: {steps: " + body + ", onError: " + steps("write: {path: out/error.json}") + "}",
        insert(3));
    assertThat(stored()).containsExactly(1L, 3L);
    assertThat(project.files("out")).containsExactly("error.json");
  }

  @Test
  void aSavepointIsSetAgainAfterACommitPoint() {
    String inner = "block: {steps: " + steps(insert(1), "commit: {}", insert(2)) + ", onError: []}";
    project.run(
        "block: {steps: " + steps(inner, insert(3), FAIL) + ", onError: " + steps(insert(4)) + "}");
    assertThat(stored()).containsExactly(1L, 4L);
  }

  @Test
  void undoingABlockSparesTheWorkOfABranchBesideIt() {
    project.run(
        "{log: {message: start}, next: [guarded, beside]}",
        "{block: {steps: "
            + steps(insert(1), insert(2), FAIL)
            + ", onError: []}, id: guarded, next: []}",
        "{" + insert(3) + ", id: beside}",
        insert(4),
        insert(5));
    assertThat(stored()).containsExactly(3L, 4L, 5L);
  }

  @Test
  void parallelIterationsFailOneByOne() {
    List<Long> numbers = LongStream.rangeClosed(1, 60).boxed().toList();
    String body =
        steps(
            "session: {operation: put, fields: [n]}",
            "write: {path: log.csv, ifExists: append}",
            "sql: {connection: db, sql: 'insert into t values ({{ session.n }})'}",
            "assert: {condition: '{{ GREATERTHAN(MOD(session.n, 3), 0) }}'}");
    Object summary =
        project.runOn(
            numbers.stream().map(n -> Map.of("n", n)).toList(),
            "for-each: {parallel: 8, steps: " + body + ", onError: []}");
    List<Long> kept = numbers.stream().filter(n -> n % 3 > 0).toList();
    assertThat(summary).isEqualTo(yaml("{total: 60, success: 40, failed: 20}"));
    assertThat(stored()).isEqualTo(kept);
    assertThat(project.text("log.csv").lines().skip(1).map(Long::valueOf))
        .containsExactlyInAnyOrderElementsOf(kept);
  }

  @Test
  void iterationsWithTheirOwnTransactionsKeepWhatTheyFinished() {
    String loop = "for-each: {transaction: each, steps: " + steps(INSERT) + "}";
    assertThatThrownBy(() -> project.runOn(List.of(1L, 2L, 2L, 3L), loop))
        .hasMessageContaining("flows/main.yaml:2: sql: ");
    assertThat(stored()).containsExactly(1L, 2L);
  }

  @Test
  void suchIterationsSeeTheRunsTemporaryDatabaseAndLoopOverTheTableTheyChange() {
    project.run(insert(1), insert(2));
    project.run(
        "sql: {connection: temp, sql: create table offset_by as select 10 as k}",
        "query: {connection: db, sql: select n from t}",
        "for-each: {transaction: each, parallel: 2, steps: "
            + steps(
                "query: {connection: temp, sql: 'select k + {{ message.n }} as n from offset_by'}",
                "write-table: {connection: db, table: t}")
            + "}");
    assertThat(stored()).containsExactly(1L, 2L, 11L, 12L);
  }

  @Test
  void suchIterationsNeverWaitForTheirOwnRun() {
    assertThat(
            project.failure(
                insert(1), "for-each: {transaction: each, steps: " + steps(insert(2)) + "}"))
        .contains("commit step");
    assertThat(stored()).isEmpty();
  }

  @Test
  void rowsKeepTheirPlaceAmongStatementsAndCrossACommitPoint() {
    project.runOn(
        LongStream.range(0, 5000).mapToObj(n -> Map.of("n", n)).toList(),
        "write-table: {connection: db, table: t}");
    project.run(
        "{query: {connection: db, sql: select n from t order by n}, next: [purge, save]}",
        "{sql: {connection: db, sql: delete from t}, id: purge, next: []}",
        "{commit: , id: save}",
        "write: {path: saved.csv}");
    assertThat(project.text("saved.csv")).hasLineCount(5001).endsWith("\n4999\n");
    assertThat(stored()).isEmpty();
  }

  @Test
  void anErrorInRowsThatLeaveABlockIsHandledThere() {
    project.put("in.csv", "n\n" + "1\n".repeat(5000) + "x\n");
    Object result =
        project.run(
            "block: {steps: "
                + steps(insert(1), "read: {path: in.csv, columns: {n: integer}}")
                + ", onError: []}");
    assertThat(((Map<?, ?>) result).get("error")).asString().contains("in.csv:5002");
    assertThat(stored()).isEmpty();
  }

  @Test
  void anErrorInTheLastRowsFailsTheRunBeforeItCommits() {
    project.put("in.csv", "n\nx\n");
    assertThat(project.failure(insert(1), "read: {path: in.csv, columns: {n: integer}}"))
        .startsWith("flows/main.yaml:3: read: in.csv:2");
    assertThat(
            project.failure(
                insert(1),
                "query: {connection: db, sql: select nothing from t}",
                "sql: {connection: temp, sql: select 1}"))
        .startsWith("flows/main.yaml:3: query: ");
    assertThat(stored()).isEmpty();
  }

  @Test
  void workThatCannotBeUndoneFailsTheRunWhateverHandlesTheError() {
    project.connection("duck", "{url: 'jdbc:duckdb:'}");
    String body = steps("sql: {connection: duck, sql: create table d (n int)}", FAIL);
    assertThat(project.failure(insert(1), "block: {steps: " + body + ", onError: []}"))
        .contains("broken", "no savepoints");
    assertThat(stored()).isEmpty();
  }
}
