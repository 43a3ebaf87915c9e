package dev.sluice.nodes.control;

import static dev.sluice.testing.flows.TestProject.yaml;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.testing.flows.TestProject;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DoWhileTest {

  private static final String ADD_UP_TO_FOUR =
      "[json-generator: {json: '{sum: {{ SUM(DEFAULT(message.sum, 0), message.loopIndex) }}, loopBreak: {{ EQUALTO(msg.loopIndex, 4) }}}'}]";

  private TestProject project;

  @BeforeEach
  void openProject(@TempDir Path home) {
    project = new TestProject(home);
  }

  @Test
  void feedsEachOutputBackUntilItBreaks() {
    assertThat(project.run("do-while: {iterations: 4, steps: " + ADD_UP_TO_FOUR + "}"))
        .isEqualTo(yaml("{sum: 10, loopBreak: true}"));
  }

  @Test
  void failsWhenItRunsOutOfIterations() {
    assertThat(project.failure("do-while: {iterations: 3, steps: " + ADD_UP_TO_FOUR + "}"))
        .contains("flows/main.yaml:2: do-while: ", "in 3 iterations");
  }

  @Test
  void isNotEndedByAnEarlierLoopsBreak() {
    assertThat(
            project.failure("do-while: {steps: " + ADD_UP_TO_FOUR + "}", "do-while: {steps: []}"))
        .contains("flows/main.yaml:3: do-while: ", "in 10 iterations");
  }

  @Test
  void stopsAtItsTimeout() {
    assertThat(
            project.failure(
                "do-while: {iterations: 2000000000, timeout: 20ms, steps: [for-each: {steps: []}]}"))
        .endsWith("took longer than \"timeout\" allows.");
  }
}
