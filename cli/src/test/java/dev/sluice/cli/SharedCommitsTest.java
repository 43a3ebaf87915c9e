package dev.sluice.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.testing.flows.TestRuntime;
import dev.sluice.testing.servers.Server;
import dev.sluice.testing.servers.TestDatabase;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Shared commits and receipts, as a hot folder uses them. */
class SharedCommitsTest extends HotFolderFixture {
  @Test
  void runsShareCommits() {
    database.execute("alter table t add tx bigint default txid_current()");
    dropMany(300);
    project.flow("load", capture(""), "read: {}", LOAD, DELETE);
    // Only brief runs share a commit, and by a clock that stands still all are.
    shell.expect(0, "run", "flows/load.yaml", "--now", "2027-03-01T12:00:00Z");
    assertThat(database.one("select count(distinct n) from t")).isEqualTo("300");
    assertThat(Integer.parseInt(database.one("select count(distinct tx) from t"))).isLessThan(300);
  }

  @Test
  void aFailureUndoesOnlyItsOwnRun() {
    database.execute("alter table t add check (n >= 0)");
    dropMany(300);
    drop("0100.csv", 1000, -1);
    drop("0200.csv", 2000, "seven");
    project.put("in/failed/0200.csv", "an earlier one");
    String log = "write: {path: 'out/{{ msg.file.name }}.json'}";
    project.flow("load", capture(""), "read: {}", LOAD, DELETE, log);
    assertThat(shell.expect(1, "run", "flows/load.yaml").err()).contains("2 of 300 files failed");
    assertThat(database.query("select count(distinct n), count(*), max(n) from t"))
        .containsExactly(List.of("298", "298", "299"));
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
    project.flow(
        "paged",
        "http-pages: {url: 'http://127.0.0.1', paging: {by: page}, commitEvery: 5}",
        other);
    assertThat(shell.expect(0, "check").err())
        .containsPattern("paged.yaml.*at least once")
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
