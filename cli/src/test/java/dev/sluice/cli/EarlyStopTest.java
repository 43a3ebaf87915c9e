package dev.sluice.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.api.Message;
import dev.sluice.engine.project.Project;
import dev.sluice.engine.run.Launch;
import dev.sluice.testing.flows.TestProject;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A stop may come while the connection is being opened, when there is no statement to cancel. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class EarlyStopTest {
  private static final String ENDLESS =
      "sql: {connection: db, sql: 'create table t as select sum(hash(range)) from range(1000000000000000)'}";

  private TestProject project;

  @BeforeEach
  void makeProject(@TempDir Path home) {
    project = new TestProject(home).connection("db", "{url: 'jdbc:duckdb:'}");
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 8, 30})
  void aTimeoutEndsTheStatement(int millis) {
    String loop = "do-while: {timeout: %sms, steps: [%s]}".formatted(millis, ENDLESS);
    assertThat(project.failure(loop)).contains("longer than \"timeout\"");
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 8, 30})
  void aStopEndsTheStatement(int millis) throws InterruptedException {
    try (Project open = project.flow("main", ENDLESS).open()) {
      Launch run = open.start(open.load(project.path("flows/main.yaml")), Map.of(), new Message());
      Thread.sleep(millis);
      run.cancel("Stopped.");
      assertThat(run.outcome().join().error()).hasMessageContaining("Stopped.");
    }
  }
}
