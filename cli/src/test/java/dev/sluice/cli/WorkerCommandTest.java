package dev.sluice.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sluice.testing.flows.TestProject;
import dev.sluice.testing.servers.Ports;
import dev.sluice.testing.servers.Server;
import dev.sluice.testing.servers.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the worker says before it has joined a cluster. */
class WorkerCommandTest {
  private final String nowhere = "--temporal=127.0.0.1:" + Ports.free();

  @Test
  void aWrongCallNamesItsRemedy(@TempDir Path home) {
    Shell shell = new Shell(home);
    assertThat(shell.expect(2, "worker").err()).contains("--temporal 127.0.0.1:7233");
    assertThat(shell.expect(2, "worker", "--temporal=http://host").err())
        .contains("host and a port");
    assertThat(shell.expect(2, "worker", nowhere, "--slots=0").err()).contains("1 or more");
    assertThat(shell.expect(2, "worker", nowhere).err()).contains("state: NAME");
  }

  @Test
  void settingsAndTemporalAreCheckedAtTheStart(@TempDir Path home) throws IOException {
    try (TestDatabase database = TestDatabase.create(Server.POSTGRESQL)) {
      String settings = "connections: {db: " + database.yaml() + "}\nproject: shop\nstate: db\n";
      Files.writeString(home.resolve("sluice.yaml"), settings);
      assertThat(new Shell(home).expect(2, "worker", nowhere).err()).contains("credentialSecret");
      Files.writeString(home.resolve("sluice.yaml"), settings + "credentialSecret: a few words");
      assertThat(new Shell(home).expect(1, "worker", nowhere).err())
          .contains("Temporal at 127.0.0.1", "does not answer");
    }
  }

  @Test
  void aServerWithoutAClusterLoadsNoneOfIt(@TempDir Path home) throws IOException {
    new TestProject(home).flow("tick", "schedule: {every: 1s}", "log: {message: It is time}");
    Process server = new Shell(home).startWith(List.of("-verbose:class"), "serve", "--port=0");
    Path log = home.resolve("process.log");
    try {
      await()
          .atMost(Duration.ofMinutes(2))
          .until(() -> Files.readString(log).contains("It is time"));
    } finally {
      server.destroyForcibly().onExit().join();
    }
    assertThat(Files.readAllLines(log))
        .anyMatch(line -> line.contains("] dev.sluice.server.SluiceServer "))
        .noneMatch(line -> line.matches(".*] (io.temporal|io.grpc|dev.sluice.cluster).*"));
  }
}
