package dev.sluice.nodes.control;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.testing.flows.TestProject;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FilterTest {
  private TestProject project;

  @BeforeEach
  void openProject(@TempDir Path home) {
    project = new TestProject(home);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "'{{ GREATERTHAN(item.qty, 19996) }}'",
        "'$[?(@.qty > 19996)]'",
        "{jsonata: '$number($item.qty) > 19996'}"
      })
  void findsARowAfterBatchesWithNone(String condition) {
    assertThat(project.run("orders: {count: 5000}", "filter: {condition: " + condition + "}"))
        .isEqualTo(List.of(Map.of("id", 5000L, "Name", "n5000", "qty", "20000")));
  }

  @Test
  void takesAnArray() {
    Object payload = List.of(Map.of("ok", true), Map.of("ok", false), Map.of());
    assertThat(project.runOn(payload, "filter: {condition: '{{ item.ok }}'}"))
        .isEqualTo(List.of(Map.of("ok", true)));
  }

  @Test
  void mayKeepNothing() {
    assertThat(project.run("orders: {count: 3}", "filter: {condition: false}"))
        .isEqualTo(List.of());
  }

  @Test
  void namesTheRowThatFails() {
    assertThat(project.failure("orders: {count: 1}", "filter: {condition: '{{ item.Name }}'}"))
        .contains("orders.csv:2: The condition's result \"n1\" is neither true nor false.");
  }
}
