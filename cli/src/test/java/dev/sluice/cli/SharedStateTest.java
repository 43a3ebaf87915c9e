package dev.sluice.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.sluice.api.FlowException;
import dev.sluice.api.Message;
import dev.sluice.api.context.Context;
import dev.sluice.api.context.Contexts;
import dev.sluice.api.node.Outcome;
import dev.sluice.engine.credentials.CredentialStore;
import dev.sluice.engine.project.Project;
import dev.sluice.testing.servers.Server;
import dev.sluice.testing.servers.TestDatabase;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Processes that have nothing in common but the database. */
class SharedStateTest extends SharedStateFixture {
  private String rowsIn(String table) {
    return schema.database().one("select count(*) from " + schema.name() + "." + table);
  }

  @Test
  void whatOneMachineStoresAnotherUses() {
    Machine here = new Machine("here", schema.yaml() + SECRET);
    Machine there = new Machine("there", schema.yaml() + SECRET);
    here.run("count");
    here.out("user add maria --no-password");
    String set = here.run("render");
    String failed = here.fail("order 7");

    assertThat(there.run("count")).isEqualTo("2");
    assertThat(there.out("user list")).contains("maria");
    assertThat(there.run("print", "--param", "set=" + set)).contains("out.pdf");
    assertThat(there.retry(failed)).isEqualTo("order 7");
    assertThat(here.refusal(1, "runs retry " + failed)).contains("has been retried");
    assertThat(here.files.files(".sluice")).noneMatch(name -> name.endsWith(".db"));
  }

  @Test
  void anotherProjectIsKeptOutOfTheSchemaUntilItHasItsOwn() {
    Machine shop = new Machine("shop", schema.yaml());
    shop.run("count");
    String stranger = schema.yaml().replace("project: shop", "project: payroll");
    String refusal = "holds the state of the project \"shop\", and this one is \"payroll\"";

    Machine moving = new Machine("moving", "");
    moving.run("count");
    moving.out("backup ../payroll.zip");
    moving.use(stranger);
    assertThat(moving.refusal(1, "state migrate --replace")).contains(refusal);

    Machine payroll = new Machine("payroll", stranger);
    assertThat(payroll.refusal(1, "run flows/count.yaml")).contains(refusal, "stateSchema");
    assertThat(payroll.refusal(1, "restore ../payroll.zip")).contains(refusal);
    assertThat(shop.run("count")).isEqualTo("2");

    shop.out("backup ../shop.zip");
    payroll.use(stranger.replace(schema.name(), schema.name() + "_own"));
    assertThat(payroll.run("count")).isEqualTo("1");
    payroll.out("restore ../shop.zip");
    assertThat(payroll.run("count")).isEqualTo("3");
  }

  @Test
  void aStateServesProjectsWithoutANameUntilOneGivesIts() {
    Machine unnamed = new Machine("unnamed", schema.yaml().replace("project: shop\n", ""));
    assertThat(unnamed.run("count")).isEqualTo("1");

    assertThat(new Machine("named", schema.yaml()).run("count")).isEqualTo("2");
    assertThat(unnamed.refusal(1, "run flows/count.yaml"))
        .contains("the project \"shop\", and this one has no \"project\" name");
  }

  @Test
  void aProcessSeesTheContextThatAnotherHasPutIntoSqlite() {
    Machine here = new Machine("here", "");
    try (Project server = here.files.open()) {
      Context context = server.service(Contexts.class).open(Contexts.GLOBAL, "file");
      for (long value : List.of(1L, 2L)) {
        try (Project command = here.files.open()) {
          command.service(Contexts.class).open(Contexts.GLOBAL, "file").set("n", value);
        }
        assertThat(context.get("n")).isEqualTo(value);
      }
    }
  }

  @Test
  void aDeletedSetLeavesTheDatabaseAndEveryCache() {
    Machine here = new Machine("here", schema.yaml());
    Machine there = new Machine("there", schema.yaml());
    String set = here.run("render");
    there.files.run("delete-sets: {dataSets: 1, contentSets: " + set + "}");

    assertThat(rowsIn("set_files")).isEqualTo("0");
    assertThat(here.refusal(1, "run flows/print.yaml --param set=" + set))
        .contains("There is no content set");
    here.files.run("data-mapping: {config: mapping.yaml, path: data.csv}");
    assertThat(here.files.files(".sluice/sets")).as("only the new data set").hasSize(1);
  }

  @Test
  void withoutACommonSecretNoKeyEntersTheDatabase() {
    Machine here = new Machine("here", schema.yaml());
    Machine there = new Machine("there", schema.yaml());
    String failed = here.fail("order 7");

    assertThat(here.shell.expect(0, "check").err()).contains("warning", "credentialSecret");
    assertThat(there.refusal(1, "runs retry " + failed)).contains("credentialSecret");
    assertThat(here.retry(failed)).isEqualTo("order 7");
    try (Project project = here.files.open()) {
      CredentialStore credentials = project.service(CredentialStore.class);
      assertThatThrownBy(
              () ->
                  credentials.merge(
                      here.home.resolve("flows.json"), Map.of("n", Map.of("password", "p"))))
          .hasMessageContaining("credentialSecret");
    }
    assertThat(rowsIn("sealed_keys")).isEqualTo("0");
  }

  @Test
  void testsAndDryRunsLeaveTheStateAlone() {
    Machine here = new Machine("here", schema.yaml());
    here.run("count");
    here.files.put("tests/count.yaml", "tests: [{name: begins anew, expect: {payload: 1}}]");

    here.out("test");
    here.run("count", "--dry-run");
    here.run("render", "--dry-run");

    assertThat(rowsIn("runs")).isEqualTo("1");
    assertThat(rowsIn("stored_sets")).isEqualTo("0");
    assertThat(here.run("count")).isEqualTo("2");
    here.files.put(
        "sluice.yaml",
        "state: db\nconnections: {db: {url: 'jdbc:postgresql:x', password: '${UNSET}'}}");
    here.out("test");
    assertThat(here.refusal(2, "check")).contains("UNSET");
  }

  @Test
  void checkNamesAStateThatIsNoPostgresConnection() {
    assertThat(new Machine("here", "state: shop\n").refusal(2, "check"))
        .contains("sluice.yaml:4:8", "PostgreSQL");
  }

  @Test
  void anOutageHoldsUpNoRunForItsHistoryAndLosesNothing() {
    try (TestDatabase own = TestDatabase.create(Server.POSTGRESQL)) {
      Machine here = new Machine("here", "");
      Machine there = new Machine("there", "");
      for (Machine machine : List.of(here, there)) {
        machine.files.put(
            "sluice.yaml", "project: shop\nstate: db\nconnections: {db: " + own.yaml() + "}");
      }
      here.files.flow("plain", "log: {message: Done.}");
      String name = own.one("select current_database()");
      try (Project project = here.files.open()) {
        Context context = project.service(Contexts.class).open(Contexts.GLOBAL, "file");
        assertThat(run(project, "count").error()).isNull();
        allowConnections(name, false);

        assertThat(run(project, "plain").error()).isNull();
        assertThat(run(project, "count").error()).matches(FlowException::isPassing);
        context.set("seen", 7L);
        await()
            .until(
                () -> here.files.logs().stream().anyMatch(line -> line.contains("New runs wait")));
        allowConnections(name, true);

        await().untilAsserted(() -> assertThat(there.out("runs list")).contains("plain", "FAILED"));
        await()
            .until(
                () -> own.query("select value from sluice.context").equals(List.of(List.of("7"))));
        assertThat(run(project, "count").error()).isNull();
      }
    }
  }

  @Test
  void aServerTellsCallersToWaitAndNothingMore() {
    try (TestDatabase own = TestDatabase.create(Server.POSTGRESQL)) {
      Machine here = new Machine("here", "");
      here.files.put(
          "sluice.yaml", "project: shop\nstate: db\nconnections: {db: " + own.yaml() + "}");
      String name = own.one("select current_database()");
      try (ServedProject server = new ServedProject(here.home)) {
        allowConnections(name, false);
        HttpResponse<String> during = server.get("/runs");
        allowConnections(name, true);

        assertThat(during.statusCode()).isEqualTo(503);
        assertThat(during.body()).doesNotContain(name);
        // A connection that was used a moment ago is found to be broken only by its next use.
        await().untilAsserted(() -> assertThat(server.get("/runs").statusCode()).isEqualTo(200));
      }
    }
  }

  private static Outcome run(Project project, String flow) {
    return project.start(project.named(flow), Map.of(), Message.of(null)).outcome().join();
  }

  private void allowConnections(String database, boolean allowed) {
    schema.database().execute("alter database " + database + " allow_connections " + allowed);
    schema
        .database()
        .query(
            "select pg_terminate_backend(pid, 30000) from pg_stat_activity where datname = '%s' and %s"
                .formatted(database, !allowed));
  }
}
