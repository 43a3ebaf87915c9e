package dev.sluice.nodes.control;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.api.LogLevel;
import dev.sluice.api.value.Values;
import dev.sluice.testing.flows.TestProject;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LogTest {
  private TestProject project;

  @BeforeEach
  void openProject(@TempDir Path home) {
    project = new TestProject(home);
  }

  @Test
  void writesAtItsLevelAndPassesTheMessageOn() {
    assertThat(project.runOn("Ada", "log: {message: 'Hello, {{ message }}', level: warn}"))
        .isEqualTo("Ada");
    assertThat(project.logLines())
        .anyMatch(line -> line.level() == LogLevel.WARN && line.text().equals("Hello, Ada"));
  }

  @Test
  void leavesRowsToBeRead() {
    Object rows =
        project.run(
            "orders: {count: 3000}",
            "log: {}",
            "log: {message: '{{ message[1].Name }} to {{ message[-1].Name }} of {{ SIZE(message) }}'}",
            "log: {message: {jsonata: $count(payload)}}");
    assertThat(Values.elements(rows)).hasSize(3000);
    assertThat(project.logs()).contains("n2 to n3000 of 3000", "3000");
    assertThat(project.logs()).anyMatch(line -> line.endsWith("\"qty\":\"20\"}] and more rows"));
  }
}
