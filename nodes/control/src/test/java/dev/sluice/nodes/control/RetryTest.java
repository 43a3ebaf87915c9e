package dev.sluice.nodes.control;

import static dev.sluice.testing.flows.TestProject.yaml;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.api.node.Backoff;
import dev.sluice.testing.flows.TestProject;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RetryTest {

  private static final String THIRD_TIME =
      "assert: {condition: '{{ EQUALTO(msg.attempt, 3) }}', message: down}";

  private TestProject project;

  @BeforeEach
  void openProject(@TempDir Path home) {
    project = new TestProject(home);
  }

  @Test
  void givesEachAttemptTheOriginalMessageAndSession() {
    String steps =
        "[json-generator: {json: '{n: {{ SUM(message.n, DEFAULT(session.n, 0), 1) }}}'}, session: {operation: put}, "
            + THIRD_TIME
            + "]";
    assertThat(project.runOn(yaml("{n: 1}"), "retry: {delay: 1ms, steps: " + steps + "}"))
        .isEqualTo(yaml("{n: 2}"));
    assertThat(project.logs())
        .containsExactly("Attempt 1 of 3 failed: down", "Attempt 2 of 3 failed: down");
  }

  @Test
  void givesEachAttemptAllRows() {
    assertThat(
            project.run(
                "orders: {count: 5000}",
                "retry: {delay: 0ms, steps: [for-each: {steps: []}, " + THIRD_TIME + "]}"))
        .isEqualTo(yaml("{total: 5000, success: 5000, failed: 0}"));
  }

  @Test
  void failsWithTheLastError() {
    assertThat(
            project.failure(
                "retry: {attempts: 2, delay: 0ms, steps: [throw: {message: 'try {{ msg.attempt }}'}]}"))
        .isEqualTo("flows/main.yaml:2: throw: try 2");
  }

  @Test
  void tellsOnErrorOfTheLastError() {
    project.freezeClock(Instant.ofEpochMilli(7));
    assertThat(
            project.run(
                "retry: {delay: 0ms, steps: [throw: {message: down, code: 503}], onError: []}"))
        .isEqualTo(yaml("{timestamp: 7, error: down, code: 503}"));
  }

  @Test
  void beginsNoPauseThatOutlastsItsTimeout() {
    assertThat(project.failure("retry: {delay: 1h, timeout: 30m, steps: [throw: {message: down}]}"))
        .endsWith("down");
    assertThat(project.logs()).isEmpty();
  }

  @Test
  void pausesGrowUpToTheLongest() {
    Backoff backoff = new Backoff(Duration.ofSeconds(1), 2, Duration.ofSeconds(5));
    assertThat(Stream.of(1, 2, 3, 4, 5000).map(failures -> backoff.after(failures).toSeconds()))
        .containsExactly(1L, 2L, 4L, 5L, 5L);
  }
}
