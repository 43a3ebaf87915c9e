package dev.sluice.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.api.context.Contexts;
import dev.sluice.engine.commit.Bookkeeper;
import dev.sluice.engine.credentials.CredentialStore;
import dev.sluice.engine.project.Project;
import dev.sluice.testing.servers.StateStore;
import dev.sluice.testing.servers.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Moving, saving and restoring the state, between SQLite and PostgreSQL. */
class StateMigrateTest extends SharedStateFixture {
  private static final String NEW_ROWS =
      "query: {connection: shop, sql: select 1 as id, watermark: {column: id}}";
  private static final String NAME = "project: shop\n";
  private static final String ODD_KEY = "a\0b\1";

  private static void storeCredentialsAndContext(Machine machine) {
    try (Project project = machine.files.open()) {
      project
          .service(CredentialStore.class)
          .merge(machine.home.resolve("flows.json"), Map.of("n", Map.of("password", "tr0ub4dor")));
      project.service(Contexts.class).open(Contexts.GLOBAL, "file").set(ODD_KEY, 7L);
    }
  }

  private static void assertHasCredentialsAndContext(Machine machine) {
    try (Project project = machine.files.open()) {
      assertThat(
              project
                  .service(CredentialStore.class)
                  .read(machine.home.resolve("flows.json"), reason -> {})
                  .of("n"))
          .containsEntry("password", "tr0ub4dor");
      assertThat(project.service(Contexts.class).open(Contexts.GLOBAL, "file").get(ODD_KEY))
          .isEqualTo(7L);
    }
  }

  @Test
  void allStateGoesToPostgresAndBack() {
    Machine first = new Machine("first", "");
    first.run("count");
    first.files.run(NEW_ROWS, "json-generator: {json: 1}");
    first.files.run(NEW_ROWS);
    first.files.run("publish-event: {event: sold, body: 5}");
    first.out("user add maria --no-password");
    storeCredentialsAndContext(first);
    String set = first.run("render");
    List<String> failed = List.of(first.fail("order 7"), first.fail("order 8"));
    String positions = first.out("state list");

    first.use(schema.yaml());
    assertThat(first.refusal(2, "run flows/count.yaml")).contains("sluice state migrate");
    assertThat(first.refusal(2, "state migrate")).contains("credentialSecret");
    first.use(schema.yaml() + SECRET);
    first.out("state migrate");

    Machine second = new Machine("second", schema.yaml() + SECRET);
    assertThat(second.run("count")).isEqualTo("2");
    assertThat(second.retry(failed.get(0))).isEqualTo("order 7");
    assertHasCredentialsAndContext(second);

    second.use(NAME + SECRET);
    assertThat(second.refusal(2, "run flows/count.yaml")).contains("sluice state migrate");
    second.out("state migrate");

    assertThat(second.run("count")).isEqualTo("3");
    assertThat(second.out("state list")).contains("watermark").isEqualTo(positions);
    assertThat(second.out("state events list")).contains("sold");
    assertThat(second.out("user list")).contains("maria");
    assertThat(second.run("print", "--param", "set=" + set)).contains("out.pdf");
    assertThat(second.retry(failed.get(1))).isEqualTo("order 8");
    assertHasCredentialsAndContext(second);
    assertThat(first.refusal(1, "run flows/count.yaml")).contains("has moved");
  }

  @Test
  void stateMovesBetweenSchemasAndOtherMachinesFollow() {
    Machine here = new Machine("here", schema.yaml());
    Machine there = new Machine("there", schema.yaml());
    here.run("count");
    there.run("count");
    assertThat(here.refusal(2, "state migrate")).contains("no state to move");
    String next = StateStore.POSTGRESQL.newSchema().orElseThrow().yaml();
    here.use(next);
    there.use(next);

    assertThat(here.refusal(1, "run flows/count.yaml")).contains("sluice state migrate");
    here.out("state migrate");

    assertThat(there.run("count")).isEqualTo("3");
  }

  @Test
  void stateAtTheTargetIsReplacedOnlyOnRequestAndKept() {
    Machine shared = new Machine("shared", schema.yaml());
    shared.run("count");
    shared.run("count");
    Machine local = new Machine("local", "");
    local.run("count");
    local.use(schema.yaml());

    assertThat(local.refusal(1, "state migrate")).contains("--replace");
    assertThat(shared.run("count")).isEqualTo("3");
    local.out("state migrate --replace");
    assertThat(local.run("count")).isEqualTo("2");

    String kept =
        local.files.files(".sluice").stream()
            .filter(name -> name.endsWith(".zip"))
            .findFirst()
            .orElseThrow();
    local.out("restore .sluice/" + kept);
    assertThat(shared.run("count")).isEqualTo("4");
  }

  @Test
  void nothingMovesWhileAProcessRuns() {
    Machine here = new Machine("here", "");
    here.run("count");
    try (Project running = here.files.open()) {
      assertThat(running.service(Bookkeeper.class).marks().all()).isEmpty();
      here.use(schema.yaml());
      assertThat(here.refusal(1, "state migrate")).contains("Stop all");
    }
    here.out("state migrate");
    here.out("backup state.zip");

    Machine there = new Machine("there", schema.yaml());
    try (Project running = there.files.open()) {
      running.service(Bookkeeper.class).claims().confirm();
      assertThat(here.refusal(1, "restore state.zip")).contains("Stop all");
      here.use(NAME);
      assertThat(here.refusal(1, "state migrate")).contains("Stop all");
    }
    assertThat(there.run("count")).isEqualTo("2");
  }

  @Test
  void aMoveThatFailsHalfwayChangesNothing() {
    Machine here = new Machine("here", "");
    here.run("count");
    new Machine("there", schema.yaml()).out("user list");
    schema.database().execute("alter table " + schema.name() + ".runs add check (flow <> 'count')");
    here.use(schema.yaml());

    assertThat(here.refusal(1, "state migrate")).contains("runs");

    assertThat(schema.database().one("select count(*) from " + schema.name() + ".documents"))
        .isEqualTo("0");
    here.use("");
    assertThat(here.run("count")).isEqualTo("2");
  }

  @Test
  void theRemainsOfAMoveThatWasCutShortNeverReplaceTheState() throws IOException {
    Machine here = new Machine("here", "");
    here.run("count");
    here.use(schema.yaml());
    here.out("state migrate");
    String history =
        here.files.files(".sluice").stream()
            .filter(name -> name.endsWith("history.db"))
            .findFirst()
            .orElseThrow();
    Path folder = here.home.resolve(".sluice");
    Files.move(folder.resolve(history), folder.resolve("history/history.db"));

    assertThat(here.refusal(2, "state migrate --replace")).contains("no state to move");
    assertThat(here.run("count")).isEqualTo("2");
  }

  @Test
  void allMachinesCanOpenWhatTheKeyOfARestoredBackupHasSealed() {
    Machine local = new Machine("local", "");
    storeCredentialsAndContext(local);
    local.out("backup ../local.zip");

    new Machine("restoring", schema.yaml() + SECRET).out("restore ../local.zip");

    assertHasCredentialsAndContext(new Machine("other", schema.yaml() + SECRET));
  }

  @Test
  void aDatabaseThatCannotHoldAllTextIsRefused() {
    TestDatabase unicode = schema.database();
    String name = unicode.one("select current_database()");
    String latin = name + "_latin";
    unicode.execute(
        "create database " + latin + " encoding 'LATIN1' locale 'C' template template0");
    try {
      Machine here = new Machine("here", "");
      here.run("count");
      here.files.put("sluice.yaml", connections().replace(name, latin) + schema.yaml());

      assertThat(here.refusal(1, "state migrate")).contains("has the encoding LATIN1");
    } finally {
      unicode.execute("drop database " + latin + " with (force)");
    }
  }

  @Test
  void aBackupOfEitherKindIsRestoredToEither() {
    Machine shared = new Machine("shared", schema.yaml());
    Machine local = new Machine("local", "");
    shared.run("count");
    String set = shared.run("render");
    shared.out("backup ../shared.zip");

    local.out("restore ../shared.zip");
    assertThat(local.run("count")).isEqualTo("2");
    local.out("backup ../local.zip");
    shared.out("restore ../local.zip");

    Machine fresh = new Machine("fresh", schema.yaml());
    assertThat(fresh.run("count")).isEqualTo("3");
    assertThat(fresh.run("print", "--param", "set=" + set)).contains("out.pdf");
    assertThat(shared.out("runs list --flow count").lines()).hasSize(4);
  }
}
