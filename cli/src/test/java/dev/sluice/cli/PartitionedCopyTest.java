package dev.sluice.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.engine.history.History;
import dev.sluice.engine.history.RunQuery;
import dev.sluice.engine.history.RunRecord;
import dev.sluice.engine.project.Project;
import dev.sluice.testing.flows.TestProject;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A copy with {@code partition}, as the commands show it. */
class PartitionedCopyTest {
  private static final String FLOW = "flows/copy.yaml";

  @TempDir Path home;

  private TestProject partitioned() {
    return Copying.inRanges(home, Copying.SQLITE);
  }

  @Test
  void aFailedCopyIsOneRunWhoseRetryResumes() {
    TestProject project = partitioned();
    project.run(
        "sql: {connection: target, sql: 'create table copy (id integer unique, twice integer); insert into copy values (500, 0)'}");
    Shell shell = new Shell(home);
    shell.expect(1, "run", FLOW);
    RunRecord failed = onlyRun(project);
    assertThat(shell.expect(2, "state", "set", "copy", "3").err())
        .contains("at 9 of 20 ranges", "only reset");

    project.run("sql: {connection: target, sql: 'update copy set id = 0 where id = 500'}");
    assertThat(shell.expect(0, "runs", "retry", failed.id()).err())
        .contains("9 of 20 ranges are done");
    assertThat(Copying.counts(project)).isEqualTo("[{\"n\":1001,\"ids\":1001}]");
  }

  @Test
  void theHistoryCountsEachRowOnce() {
    TestProject project = partitioned();
    new Shell(home).expect(0, "run", FLOW);

    assertThat(onlyRun(project).rows()).isEqualTo(1000);
  }

  private static RunRecord onlyRun(TestProject project) {
    try (Project open = project.open()) {
      List<RunRecord> runs = open.service(History.class).list(new RunQuery("copy", null, null, 10));
      assertThat(runs).hasSize(1);
      return runs.get(0);
    }
  }

  @Test
  void aFlowTestRunsItOrGivesAllRowsToAReplacedSink() {
    partitioned()
        .put(
            "tests/copy.yaml",
            """
            tests:
              - name: copies
                given: {tables: {source.t: [{id: 1}, {id: 2}]}}
                expect: {tables: {target.copy: [{id: 1, twice: 2}, {id: 2, twice: 4}]}}
              - name: sends
                given: {tables: {source.t: [{id: 1}, {id: 2}]}}
                replace: {write-table: {payload: done}}
                expect: {received: {write-table: [{payload: [{id: 1, twice: 2}, {id: 2, twice: 4}]}]}}
            """);

    assertThat(new Shell(home).expect(0, "test").out()).contains("2 passed");
  }
}
