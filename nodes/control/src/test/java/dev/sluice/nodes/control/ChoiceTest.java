package dev.sluice.nodes.control;

import static dev.sluice.testing.flows.TestProject.yaml;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.testing.flows.TestProject;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ChoiceTest {

  private static final String BY_SIZE =
      """
      choice:
        when:
          - condition: $[?(@.qty > 100)]
            steps: [json-generator: {json: '"bulk"'}]
          - condition: "{{ GREATERTHAN(message.qty, 10) }}"
            steps: [json-generator: {json: '"crate"'}]
          - condition: $.gift
      """;
  private static final String OTHERWISE = "  otherwise: [json-generator: {json: '\"single\"'}]";

  private TestProject project;

  @BeforeEach
  void openProject(@TempDir Path home) {
    project = new TestProject(home);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "{qty: 500}|[bulk]",
        "{qty: 50}|[crate]",
        "{qty: 5}|[single]",
        "{gift: 1}|[{gift: 1}]"
      })
  void takesTheFirstMatchAndRejoins(String payload, String expected) {
    assertThat(
            project.runOn(
                yaml(payload), BY_SIZE + OTHERWISE, "json-generator: {json: '[{{ message }}]'}"))
        .isEqualTo(yaml(expected));
  }

  @Test
  void passesOnWithoutAMatch() {
    assertThat(project.runOn(yaml("{qty: 1}"), BY_SIZE)).isEqualTo(yaml("{qty: 1}"));
  }

  @Test
  void letsEveryMessageOfABranchGoOn() {
    project.run(
        "choice: {when: [{condition: true, steps: [{log: {message: fork}, next: [a, after]}, {log: {message: a}, id: a}]}]}",
        "{log: {message: after}, id: after}");
    assertThat(project.logs()).containsExactly("fork", "a", "after", "after");
  }

  @Test
  void looksIntoRowsWithoutUsingThemUp() {
    assertThat(
            project.run(
                "orders: {count: 3}",
                "choice: {when: [{condition: '$[?(@.id == 3)]', steps: [for-each: {steps: []}]}]}"))
        .isEqualTo(yaml("{total: 3, success: 3, failed: 0}"));
  }

  @Test
  void placesAWrongPathAtLoad() {
    assertThat(project.failure(BY_SIZE.replace("$.gift", "$.gift == 1")))
        .startsWith("flows/main.yaml:8:29: choice: when: condition: ")
        .contains("a comparison belongs in a filter");
  }
}
