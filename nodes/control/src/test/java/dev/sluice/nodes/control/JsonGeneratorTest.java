package dev.sluice.nodes.control;

import static dev.sluice.testing.flows.TestProject.yaml;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.testing.flows.TestProject;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JsonGeneratorTest {

  private TestProject project;

  @BeforeEach
  void openProject(@TempDir Path home) {
    project = new TestProject(home);
  }

  @Test
  void fillsAMappingWithTypedValues() {
    assertThat(
            project.runOn(
                yaml("{n: 2, k: size}"),
                "json-generator: {json: {n: '{{ message.n }}', '{{ message.k }}': ['{{ message.n }} kg', {jsonata: payload.n * 2}]}}"))
        .isEqualTo(yaml("{n: 2, size: [2 kg, 4]}"));
  }

  @Test
  void takesRowsAsAnArray() {
    assertThat(
            project.run(
                "orders: {count: 1}",
                "json-generator: {json: '[{{ message }}, {{ message[0].id }}]'}"))
        .isEqualTo(yaml("[[{id: 1, Name: n1, qty: '4'}], 1]"));
  }

  @Test
  void placesMistakesAtLoad() {
    String problems =
        project.failure(
            """
            json-generator:
              json: |
                {
                  "a": 1
                  "b": 2
                }
            """,
            """
            json-generator:
              json:
                fine: 1
                name: "{{ UPERCASE(message.name) }}"
            """);
    assertThat(problems.lines())
        .satisfiesExactly(
            first ->
                assertThat(first)
                    .startsWith(
                        "flows/main.yaml:6:11: json-generator: json: Expected a comma or }"),
            second ->
                assertThat(second).startsWith("flows/main.yaml:11:19: ").contains("UPPERCASE"));
  }
}
