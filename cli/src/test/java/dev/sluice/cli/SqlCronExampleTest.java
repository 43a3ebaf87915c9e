package dev.sluice.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.testing.flows.TestProject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SqlCronExampleTest {
  @TempDir Path home;

  @Test
  void exportsEachOrderOnceAsTheManualShows() throws IOException {
    Shell.copyTree(Shell.REPOSITORY.resolve("examples/sqlcron"), home);
    String manual = Files.readString(Shell.REPOSITORY.resolve("docs/sql-cron.md"));
    Path export = home.resolve("out/orders.txt");
    Shell shell = new Shell(home);
    shell.expect(0, "run", "flows/setup.yaml");

    shell.expect(0, "run", "flows/export.yaml");
    String first = Files.readString(export);
    assertThat(manual).contains("```text\n" + first + "```");
    assertThat(Files.readAllLines(home.resolve("orders.properties")))
        .allMatch(line -> line.startsWith("#") || manual.contains(line));

    String made =
        shell
            .expect(
                0,
                "sql-wizard",
                "shop",
                "order",
                "--child",
                "item",
                "--columns",
                "item=item_number")
            .out();
    assertThat(manual).contains(made);

    shell.expect(0, "run", "flows/place-order.yaml");
    // An order from the second in which an export begins comes again in the next.
    long placed = Instant.now().getEpochSecond();
    Awaitility.await().until(() -> Instant.now().getEpochSecond() > placed);
    shell.expect(0, "run", "flows/export.yaml");
    shell.expect(0, "run", "flows/export.yaml");
    assertThat(Files.readString(export)).isEqualTo(first + "A;3;Corner Shop\nB;14;TEA-250\n");

    shell.expect(0, "state", "set", "export", "2026-03-15");
    Files.delete(export);
    shell.expect(0, "run", "flows/export.yaml");
    assertThat(Files.readString(export)).startsWith("A;2;Mill Bakery\n");
  }

  @Test
  void aRequestThatFindsNothingIsAnsweredAtOnce() {
    String cron = "sql-cron: {config: none.properties}";
    new TestProject(home)
        .put("sluice.yaml", "http: {timeout: 20s}")
        .put("none.properties", "db_alias=temp\nselect.0=select 1 where 1 = 0")
        .flow("plain", "http-in: {url: /plain}", cron, "http-response:")
        .flow(
            "forked",
            "{http-in: {url: /forked}, next: [later, ask]}",
            "{" + cron + ", id: ask, next: []}",
            "{delay: {timeout: 200, timeoutUnits: milliseconds}, id: later}",
            "http-response: {statusCode: 202}");
    try (ServedProject server = new ServedProject(home)) {
      assertThat(server.getRoot("/plain").statusCode()).isEqualTo(204);
      assertThat(server.getRoot("/forked").statusCode()).isEqualTo(202);
    }
  }
}
