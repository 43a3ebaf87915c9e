package dev.sluice.nodes.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.testing.flows.TestProject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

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

  @ParameterizedTest
  @ValueSource(
      strings = {
        "source: './in/*.csv', operation: delete",
        "source: 'in/*.csv', operation: move, target: done/",
        "source: 'in/*', operation: delete",
        "source: '{in,other}/*.csv', operation: delete"
      })
  void aFileThatArrivesAfterItsGlobWasReadStays(String options) {
    project.put("in/first.csv", "n\n1\n");
    project.flow(
        "sender", "file-operations: {operation: copy, source: d/a.txt, target: in/late.csv}");

    project.run(
        "read: {path: 'in/*.csv'}",
        "write: {path: out.csv}",
        "start-dataflow: {dataflow: sender}",
        "check-dataflow-status: {dataflow: sender, wait: interval, status: FINISHED}",
        "write: {path: in/own.csv}",
        "file-operations: {" + options + "}");

    assertThat(project.files("in")).containsExactly("late.csv");
  }

  @Test
  void aFileThatAnEarlierGlobDoesNotCoverIsNotSpared() {
    project.put("in/first.csv", "n\n1\n").put("in/first.done", "").put("in/old/older.csv", "");

    project.run(
        "read: {path: 'in/*.csv'}",
        "write: {path: out.csv}",
        "file-operations: {operation: delete, source: 'in/**'}");

    assertThat(project.files("in")).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "operation: copy, target: sent/ | operation: copy, target: kept/",
        "operation: copy, target: sent/ | operation: zip, target: all.zip",
        "operation: zip, target: all.zip | operation: copy, target: sent/"
      })
  void aDeleteTakesOnlyWhatEveryEarlierStepHasSeen(String first, String second) {
    project.put("in/first.csv", "n\n1\n");
    project.flow(
        "sender", "file-operations: {operation: copy, source: d/a.txt, target: in/late.csv}");

    project.run(
        "file-operations: {source: 'in/*.csv', " + first + "}",
        "start-dataflow: {dataflow: sender}",
        "check-dataflow-status: {dataflow: sender, wait: interval, status: FINISHED}",
        "file-operations: {source: 'in/*.csv', " + second + "}",
        "file-operations: {source: 'in/*.csv', operation: delete}");

    assertThat(project.files("in")).containsExactly("late.csv");
  }

  @Test
  void eachTurnOfALoopGetsTheFilesThatHaveArrived() {
    project.flow(
        "sender",
        "file-operations: {operation: copy, source: d/a.txt, target: in/, ifExists: number}");

    project.runOn(
        List.of(1L, 2L),
        """
        for-each:
          steps:
            - start-dataflow: {dataflow: sender}
            - check-dataflow-status: {dataflow: sender, wait: interval, status: FINISHED}
            - file-operations: {operation: copy, source: 'in/*', target: x/, ifExists: ignore}
            - file-operations: {operation: copy, source: 'in/*', target: y/, ifExists: ignore}
        """);

    assertThat(project.files("y")).hasSize(2);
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
