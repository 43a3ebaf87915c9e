package dev.sluice.cli;

import static org.assertj.core.api.Assertions.assertThat;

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
}
