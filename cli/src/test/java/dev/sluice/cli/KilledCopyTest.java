package dev.sluice.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.testing.flows.TestProject;
import dev.sluice.testing.servers.Server;
import dev.sluice.testing.servers.TestDatabase;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** Kills a copy around the commit of a page or a range, and lets it resume. */
@ParameterizedClass
@ValueSource(strings = {"POSTGRESQL", "MARIADB", "SQLITE"})
class KilledCopyTest {
  private static final String FLOW = "flows/copy.yaml";
  private static final String COMMIT = "dev.sluice.engine.commit.Commit";
  private static final String EACH_ONCE = "[{\"n\":1000,\"ids\":1000}]";

  @Parameter String kind;
  @TempDir Path home;
  private TestDatabase server;
  private String target = Copying.SQLITE;
  private Shell shell;

  @BeforeEach
  void begin() {
    shell = new Shell(home);
    if (!kind.equals("SQLITE")) {
      server = TestDatabase.create(Server.valueOf(kind));
      target = server.yaml();
    }
  }

  @AfterEach
  void end() {
    if (server != null) {
      server.close();
    }
  }

  private void killAt(String className, String method, int time) throws Exception {
    Killer.Stage stage = new Killer.Stage(className, method);
    assertThat(Killer.killAt(stage, time, shell, "run", FLOW)).as("killed at %s", stage).isTrue();
  }

  @Test
  void eachRowOfThePagesArrivesOnce() throws Exception {
    TestProject project = Copying.inPages(home, target);
    killAt(COMMIT, "commitDatabases", 2);
    killAt("dev.sluice.engine.state.MarkStore", "save", 2);

    assertThat(shell.expect(0, "run", FLOW).out()).matches("\\{\"rows\":\\d{3}}\n");
    assertThat(Copying.counts(project)).isEqualTo(EACH_ONCE);
  }

  @Test
  void eachRowOfTheRangesArrivesOnce() throws Exception {
    TestProject project = Copying.inRanges(home, target);
    // The first time is the plan's commit, so the third lies among the ranges.
    killAt(COMMIT, "commitDatabases", 3);
    killAt(COMMIT, "saveState", 3);

    assertThat(shell.expect(0, "state", "list").out())
        .containsPattern("partition +[1-9]\\d? of 20 ranges");
    assertThat(shell.expect(0, "run", FLOW).out()).isEqualTo("{\"rows\":1000}\n");
    assertThat(Copying.counts(project)).isEqualTo(EACH_ONCE);
  }
}
