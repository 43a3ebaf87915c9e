package dev.sluice.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.api.value.Json;
import dev.sluice.engine.history.History;
import dev.sluice.engine.history.RunQuery;
import dev.sluice.engine.history.RunRecord;
import dev.sluice.engine.project.Project;
import dev.sluice.testing.flows.TestProject;
import dev.sluice.testing.servers.Server;
import dev.sluice.testing.servers.TestDatabase;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A copy with {@code partition}, as the commands show it, and when its process is killed. */
class PartitionedCopyTest {
  private static final String FLOW = "flows/copy.yaml";

  /** The first time is the plan's commit, so the third lies among the ranges. */
  private static final List<Killer.Stage> STAGES =
      List.of(
          new Killer.Stage("dev.sluice.engine.commit.Commit", "commitDatabases"),
          new Killer.Stage("dev.sluice.engine.commit.Commit", "saveState"));

  @TempDir Path home;

  private TestProject projectWith(String target) {
    TestProject project =
        new TestProject(home)
            .connection("source", "{url: 'jdbc:sqlite:source.db'}")
            .connection("target", target);
    project.run(
        "sql: {connection: source, sql: 'create table t (id integer); with recursive n(id) as (select 1"
            + " union all select id + 1 from n where id < 1000) insert into t select id from n'}");
    return project.flow(
        "copy",
        "query: {connection: source, sql: select * from t, partition: {column: id, count: 20}}",
        "map: {keep: true, columns: {twice: {jsonata: $item.id * 2}}}",
        "write-table: {connection: target, table: copy}");
  }

  private static String copied(TestProject project) {
    return Json.write(
        project.run(
            "query: {connection: target, sql: 'select count(*) as n, count(distinct id) as ids from copy'}"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"POSTGRESQL", "MARIADB", "SQLITE"})
  void eachRowArrivesOnceThoughTheProcessIsKilled(String target) throws Exception {
    try (TestDatabase server =
        target.equals("SQLITE") ? null : TestDatabase.create(Server.valueOf(target))) {
      TestProject project =
          projectWith(server == null ? "{url: 'jdbc:sqlite:target.db'}" : server.yaml());
      Shell shell = new Shell(home);
      for (Killer.Stage stage : STAGES) {
        try (Killer killer = new Killer()) {
          Process copy = shell.startWith(List.of(killer.javaOption()), "run", FLOW);
          assertThat(killer.killAt(copy, stage, 3)).as("killed at %s", stage).isTrue();
        }
      }
      assertThat(shell.expect(0, "state", "list").out())
          .containsPattern("partition +[1-9]\\d? of 20 ranges");

      assertThat(shell.expect(0, "run", FLOW).out()).isEqualTo("{\"rows\":1000}\n");
      assertThat(copied(project)).isEqualTo("[{\"n\":1000,\"ids\":1000}]");
    }
  }

  @Test
  void aFailedCopyIsOneRunWhoseRetryResumes() {
    TestProject project = projectWith("{url: 'jdbc:sqlite:target.db'}");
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
    assertThat(copied(project)).isEqualTo("[{\"n\":1001,\"ids\":1001}]");
  }

  @Test
  void theHistoryCountsEachRowOnce() {
    TestProject project = projectWith("{url: 'jdbc:sqlite:target.db'}");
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
    projectWith("{url: 'jdbc:sqlite:target.db'}")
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
