package dev.sluice.nodes.control;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.api.value.Json;
import dev.sluice.testing.flows.TestProject;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SessionTest {
  private TestProject project;

  @BeforeEach
  void openProject(@TempDir Path home) {
    project = new TestProject(home);
  }

  @Test
  void addsFieldsBackToALaterPayload() {
    Object payload =
        project.runOn(
            Map.of("a", 1L, "b", List.of(2L), "c", 3L),
            "session: {operation: put}",
            "session: {operation: delete, fields: b}",
            "for-each: {over: $.b, steps: [log: {}]}",
            "session: {operation: get}");
    assertThat(payload)
        .isEqualTo(Map.of("total", 1L, "success", 1L, "failed", 0L, "a", 1L, "c", 3L));
  }

  @Test
  void keepsACopy() {
    List<Object> tags = new ArrayList<>(List.of("a"));
    Object payload =
        project.runOn(
            Map.of("tags", tags),
            "session: {operation: put, fields: [tags]}",
            "session: {operation: get, fields: [tags]}");
    tags.clear();
    assertThat(payload).isEqualTo(Map.of("tags", List.of("a")));
  }

  @Test
  void leavesAFieldThatWasNeverKept() {
    assertThat(
            Json.write(project.runOn(Map.of("a", 1L), "session: {operation: get, fields: [a, b]}")))
        .isEqualTo("{\"a\":1,\"b\":null}");
  }

  @Test
  void keepsRowsAsAnArray() {
    Object payload =
        project.run(
            "orders: {count: 1, field: found}",
            "session: {operation: put, fields: [found]}",
            "log: {message: '{{ session.found[0].Name }} {{ SIZE(session.found) }}'}",
            "session: {operation: get, fields: [found]}");
    assertThat(project.logs()).contains("n1 1");
    assertThat(payload)
        .isEqualTo(Map.of("found", List.of(Map.of("id", 1L, "Name", "n1", "qty", "4"))));
  }

  @Test
  void needsAnObject() {
    assertThat(project.failure("orders: {count: 1}", "session: {operation: put, fields: [id]}"))
        .contains("must be an object, but is rows");
  }
}
