package dev.sluice.nodes.control;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.api.value.Json;
import dev.sluice.testing.flows.TestProject;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MapRowsTest {
  private TestProject project;

  @BeforeEach
  void openProject(@TempDir Path home) {
    project = new TestProject(home);
  }

  @Test
  void makesOnlyTheNamedColumns() {
    Object rows =
        project.run(
            "orders: {count: 2}",
            "map: {columns: {who: '{{ item.name }}', half: '{{ DIVIDE(item.qty, 8) }}', one: 1, next: {jsonata: $item.id + 1}}}");
    assertThat(Json.write(rows))
        .isEqualTo(
            """
        [{"who":"n1","half":0.5,"one":1,"next":2},{"who":"n2","half":1,"one":1,"next":3}]""");
  }

  @Test
  void keepsColumnsInPlaceAndReadsTheRowAsItArrived() {
    Object rows =
        project.run(
            "orders: {count: 1}",
            "map: {keep: true, columns: {id: '{{ SUM(item.id, 10) }}', was: '{{ item.id }}', name: x}}");
    assertThat(Json.write(rows))
        .isEqualTo(
            """
        [{"id":11,"name":"x","qty":"4","was":1}]""");
  }

  @Test
  void streamsAndKeepsTypesAndProgress() {
    Object described =
        project.run(
            "orders: {count: 1073741824}",
            "map: {columns: {a: '{{ item.id }}', b: '{{ item.qty }}', c: '{{ TRIM(item.qty) }}'}}",
            "describe: {}");
    assertThat(described)
        .isEqualTo(
            Map.of("columns", "a INTEGER, b UNTYPED, c ANY", "progress", 1024.0 / 1073741824));
  }

  @Test
  void namesFileLineAndColumnAfterOtherRowSteps() {
    String error =
        project.failure(
            "orders: {count: 3000}",
            "filter: {condition: '{{ GREATERTHAN(item.id, 2000) }}'}",
            "map: {keep: true, columns: {a: 1}}",
            "map: {columns: {total: '{{ ABS(item.Name) }}'}}");
    assertThat(error)
        .contains("orders.csv:2002: column \"total\": ABS: \"n2001\" is not a number.");
  }

  @Test
  void refusesAColumnThatTheRowsLack() {
    assertThat(project.failure("orders: {count: 0}", "map: {columns: {a: '{{ item.qyt }}'}}"))
        .contains("column \"a\": The rows have no column \"qyt\". Did you mean \"qty\"?");
    assertThat(
            project.failure("orders: {count: 1}", "map: {columns: {a: '{{ TRIM(item.nmae) }}'}}"))
        .contains("Did you mean \"Name\"?");
  }

  @Test
  void letsObjectsLackAField() {
    Object rows =
        project.runOn(
            Map.of("a", 1L), "map: {columns: {a: '{{ message.a }}', fax: '{{ item.fax }}'}}");
    assertThat(Json.write(rows)).isEqualTo("[{\"a\":1,\"fax\":null}]");
  }

  @Test
  void pointsFromMessageToItem() {
    assertThat(project.failure("orders: {count: 1}", "map: {columns: {a: '{{ message.qty }}'}}"))
        .contains("Use item for the row");
  }

  @Test
  void seesTheSessionAsItWasAtTheStep() {
    Object rows =
        project.runOn(
            Map.of("day", "Monday"),
            "session: {operation: put, fields: [day]}",
            "orders: {count: 1}",
            "map: {columns: {day: '{{ session.day }}'}}",
            "session: {operation: delete, fields: [day]}");
    assertThat(rows).isEqualTo(List.of(Map.of("day", "Monday")));
  }

  @Test
  void needsAColumn() {
    assertThat(project.failure("map: {columns: {}}")).contains("at least one column");
  }
}
