package dev.sluice.nodes.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.testing.flows.TestProject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileOperationsTest {

  private TestProject project;

  @BeforeEach
  void begin(@TempDir Path home) {
    project = new TestProject(home).put("d/a.txt", "new").put("d/to/a.txt", "old");
  }

  private static String step(String options) {
    return "file-operations: {source: d/a.txt, " + options + "}";
  }

  @Test
  void copiesAndLeavesTheMessage() {
    assertThat(project.runOn("same", step("operation: copy, target: d/deep/b.txt")))
        .isEqualTo("same");
    assertThat(project.files("d")).containsExactly("a.txt", "deep/b.txt", "to/a.txt");
    assertThat(project.text("d/deep/b.txt")).isEqualTo("new");
  }

  @Test
  void aGlobStandsForEachOfItsFiles() {
    project.put("d/b.txt", "b").put("d/c.csv", "c");
    project.run(
        "file-operations: {operation: copy, source: 'd/*.txt', target: d/copies/}",
        "file-operations: {operation: move, source: 'd/copies/b*', target: d/only.log}",
        "file-operations: {operation: delete, source: 'd/*.txt'}");
    assertThat(project.files("d")).containsExactly("c.csv", "copies/a.txt", "only.log", "to/a.txt");
  }

  @Test
  void severalFilesNeedAFolderAndNoFileIsAnErrorUnlessIgnored() {
    project.put("d/b.txt", "b");
    assertThat(
            project.failure(
                "file-operations: {operation: move, source: 'd/*.txt', target: one, ifExists: replace}"))
        .contains("names 2 files. End the target with a slash");
    assertThat(project.failure("file-operations: {operation: delete, source: 'd/*.csv'}"))
        .contains("names no file");
    project.run("file-operations: {operation: delete, source: 'd/*.csv', ifMissing: ignore}");
    assertThat(project.files("d")).containsExactly("a.txt", "b.txt", "to/a.txt");
  }

  @Test
  void aWildcardInAMessageDeletesNothing() {
    String delete = "file-operations: {operation: delete, ifMissing: ignore, source: %s}";
    project.runOn(Map.of("name", "*"), delete.formatted("'d/{{ message.name }}'"));
    project.runOn(Map.of("name", "d/*"), delete.formatted("'{{ message.name }}'"));
    project.runOn(Map.of("name", "*"), delete.formatted("{jsonata: '\"d/\" & payload.name'}"));
    assertThat(project.files("d")).containsExactly("a.txt", "to/a.txt");
  }

  @Test
  void aMoveIntoAFolderKeepsTheNameAndTheTime() throws IOException {
    Files.setLastModifiedTime(project.path("d/a.txt"), FileTime.fromMillis(5000));
    project.run(step("operation: move, target: d/made/"));
    assertThat(project.files("d")).containsExactly("made/a.txt", "to/a.txt");
    assertThat(Files.getLastModifiedTime(project.path("d/made/a.txt")).toMillis()).isEqualTo(5000);
  }

  @Test
  void aTargetThatExistsIsAnErrorUnlessTheFlowSaysWhatToDo() {
    assertThat(project.failure(step("operation: move, target: d/to")))
        .contains("d/to/a.txt already exists");
    project.run(step("operation: move, target: d/to, ifExists: ignore"));
    project.run(step("operation: copy, target: d/to, ifExists: number"));
    assertThat(project.text("d/to/a.txt")).isEqualTo("old");
    project.run(step("operation: move, target: d/to, ifExists: replace"));
    assertThat(project.files("d")).containsExactly("to/a (2).txt", "to/a.txt");
    assertThat(project.text("d/to/a.txt")).isEqualTo("new");
  }

  @Test
  void aMissingSourceIsAnErrorUnlessIgnored() {
    project.run(step("operation: delete"), step("operation: delete, ifMissing: ignore"));
    assertThat(project.failure(step("operation: delete"))).contains("d/a.txt: no such file");
  }

  @Test
  void aFailureUndoesAMoveThoughTheRunHasAddedToTheFile() {
    project.flow(
        "main",
        step("operation: move, target: d/b.txt"),
        "write: {path: d/b.txt, ifExists: append}",
        "read: {path: d/missing.csv}");
    assertThatThrownBy(() -> project.runFlow("main", Map.of(), "x".repeat(20_000)))
        .hasMessageContaining("missing.csv");
    assertThat(project.files("d")).containsExactly("a.txt", "to/a.txt");
    assertThat(project.text("d/a.txt")).isEqualTo("new");
  }
}
