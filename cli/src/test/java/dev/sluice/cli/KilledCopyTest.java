package dev.sluice.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.api.value.Json;
import dev.sluice.testing.flows.TestProject;
import dev.sluice.testing.servers.Server;
import dev.sluice.testing.servers.TestDatabase;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Kills a copy with {@code commitEvery} around the commit of a page, and lets it resume. */
class KilledCopyTest {

  private static final List<Killer.Stage> STAGES =
      List.of(
          new Killer.Stage("dev.sluice.engine.commit.Commit", "commitDatabases"),
          new Killer.Stage("dev.sluice.engine.state.MarkStore", "save"));

  @TempDir Path home;

  @ParameterizedTest
  @ValueSource(strings = {"POSTGRESQL", "MARIADB", "SQLITE"})
  void eachRowArrivesOnce(String target) throws Exception {
    try (TestDatabase server =
        target.equals("SQLITE") ? null : TestDatabase.create(Server.valueOf(target))) {
      TestProject project =
          new TestProject(home)
              .connection("source", "{url: 'jdbc:sqlite:source.db'}")
              .connection(
                  "target", server == null ? "{url: 'jdbc:sqlite:target.db'}" : server.yaml());
      project.run(
          "sql: {connection: source, sql: 'create table t as with recursive n(id) as (select 1 union all"
              + " select id + 1 from n where id < 1000) select id, id / 7 as mark from n'}");
      project.flow(
          "copy",
          "query: {connection: source, sql: select * from t, watermark: {column: mark, commitEvery: 50}}",
          "write-table: {connection: target, table: copy}");
      Shell shell = new Shell(home);

      for (Killer.Stage stage : STAGES) {
        try (Killer killer = new Killer()) {
          Process copy = shell.startWith(List.of(killer.javaOption()), "run", "flows/copy.yaml");
          assertThat(killer.killAt(copy, stage, 2)).as("killed at %s", stage).isTrue();
        }
      }

      assertThat(shell.expect(0, "run", "flows/copy.yaml").out()).matches("\\{\"rows\":\\d{3}}\n");
      assertThat(
              Json.write(
                  project.run(
                      "query: {connection: target, sql: 'select count(*) as n, count(distinct id) as ids from copy'}")))
          .isEqualTo("[{\"n\":1000,\"ids\":1000}]");
    }
  }
}
