package dev.sluice.nodes.files;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.testing.flows.TestProject;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Which files a glob leaves, in a run that deletes or moves some. */
class LeftFilesTest {
  /** These two have another run bring in/late.csv. */
  private static final String SEND = "start-dataflow: {dataflow: sender}";

  private static final String AWAIT =
      "check-dataflow-status: {dataflow: sender, wait: interval, status: FINISHED}";
  private static final String READ = "read: {path: 'in/*.csv'}";
  private static final String APPEND = "write: {path: out.csv, ifExists: append}";
  private static final String DELETE = step("operation: delete, ifMissing: ignore");

  private TestProject project;

  @BeforeEach
  void begin(@TempDir Path home) {
    project = new TestProject(home).put("in/first.csv", "n\n1\n").put("late.csv", "n\n2\n");
    project.flow("sender", "file-operations: {operation: copy, source: late.csv, target: in/}");
  }

  private static String step(String options) {
    return "file-operations: {source: 'in/*.csv', " + options + "}";
  }

  private static String loop(String... steps) {
    return "for-each: {steps: [{" + String.join("}, {", steps) + "}]}";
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
    project.run(READ, APPEND, SEND, AWAIT, "file-operations: {" + options + "}");

    assertThat(project.files("in")).containsExactly("late.csv");
    assertThat(project.logs()).anyMatch(line -> line.contains("Leaves in/late.csv, with which"));
  }

  @Test
  void aFileThatAnEarlierGlobDoesNotCoverIsNotSpared() {
    project.put("in/first.done", "").put("in/old/older.csv", "");

    project.run(READ, APPEND, "file-operations: {operation: delete, source: 'in/**'}");

    assertThat(project.files("in")).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "source: 'in/*.csv', operation: copy, target: sent/",
        "source: 'in/*.csv', operation: move, target: done/",
        "source: 'in/*.csv', operation: zip, target: all.zip",
        "source: in, operation: zip, target: all.zip"
      })
  void aDeleteLeavesWhatAnEarlierStepHasMissed(String options) {
    project.run("file-operations: {" + options + "}", SEND, AWAIT, DELETE);

    assertThat(project.files("in")).containsExactly("late.csv");
  }

  @Test
  void allStepsHaveTheSameFiles() throws IOException {
    String backUp = step("operation: copy, target: sent/");
    String zip = step("operation: zip, target: all.zip");

    project.run(backUp, SEND, AWAIT, zip, READ, APPEND, DELETE);
    project.run(backUp, READ, APPEND, DELETE);

    assertThat(project.text("out.csv")).isEqualTo("n\n1\n2\n");
    try (ZipFile archive = new ZipFile(project.path("all.zip").toFile())) {
      assertThat(archive.stream().map(ZipEntry::getName)).containsExactly("first.csv");
    }
  }

  @Test
  void aRunThatTakesNothingAwaySeesNewFiles() {
    project.run(step("operation: copy, target: sent/"), SEND, AWAIT, READ, APPEND);

    assertThat(project.text("out.csv")).isEqualTo("n\n1\n2\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"operation: delete", "operation: move, target: old/"})
  void aFolderThatIsClearedFirstGivesItsNewFiles(String clearing) {
    project.run(step(clearing), SEND, AWAIT, READ, APPEND);

    assertThat(project.text("out.csv")).isEqualTo("n\n2\n");
  }

  @Test
  void aDeleteLeavesWhatTheFirstOfTwoTurnsHasMissed() {
    project.flow("ship", step("operation: copy, target: sent/, ifExists: ignore"));

    project.run("call-flow: {flow: ship}", SEND, AWAIT, "call-flow: {flow: ship}", DELETE);

    assertThat(project.files("in")).containsExactly("late.csv");
  }

  @Test
  void aDeleteOfOtherFilesDoesNotMakeUpForAMissedTurn() {
    project.flow("ship", step("operation: copy, target: sent/, ifExists: ignore"));
    String ship = "call-flow: {flow: ship}";
    String tidy = "file-operations: {source: 'in/*.tmp', operation: delete, ifMissing: ignore}";

    project.run(ship, SEND, AWAIT, tidy, ship, DELETE);

    assertThat(project.files("in")).containsExactly("late.csv");
  }

  @ParameterizedTest
  @ValueSource(strings = {"operation: delete", "operation: move, target: done/"})
  void aStepThatClearsTwiceLeavesWhatAReadInBetweenHasMissed(String clearing) {
    project.flow("clear", step(clearing + ", ifMissing: ignore"));
    String clear = "call-flow: {flow: clear}";

    project.run(clear, "read: {path: 'in/*.csv', allowEmpty: true}", SEND, AWAIT, clear);

    assertThat(project.files("in")).containsExactly("late.csv");
  }

  @ParameterizedTest
  @ValueSource(strings = {"in/*.csv", "{in,other}/*.csv"})
  void eachTurnOfALoopGetsTheFilesThatHaveArrived(String deleted) {
    project.flow("sender", "read: {path: late.csv}", "write: {path: 'in/{{ UUID() }}.csv'}");
    String backUp = step("operation: copy, target: kept/");
    String delete = "file-operations: {operation: delete, source: '" + deleted + "'}";

    project.runOn(List.of(1L, 2L), loop(SEND, AWAIT, backUp, READ, APPEND, delete));

    assertThat(project.text("out.csv").lines()).containsExactlyInAnyOrder("n", "1", "2", "2");
    assertThat(project.files("in")).isEmpty();
  }

  @Test
  void aDeleteLeavesTheRunsOwnResults() {
    project.put("in/second.csv", "n\nx\n");

    project.run(
        "read: {path: 'in/*.csv', columns: {n: integer}, rejects: in/bad.csv}",
        "write: {path: in/first.csv}",
        DELETE);

    assertThat(project.files("in")).containsExactly("bad.csv", "first.csv");
  }

  @ParameterizedTest
  @ValueSource(strings = {"in/own.csv", "in/*.csv"})
  void aFileThatTheRunHasWrittenAndReadAgainIsDeleted(String path) {
    project.run(READ, "write: {path: in/own.csv}", "read: {path: '" + path + "'}", APPEND, DELETE);

    assertThat(project.files("in")).isEmpty();
  }

  @Test
  void aFileThatHasFailedIsNotDeletedButMayBeMoved() {
    project.put("in/second.csv", "n\nx\n");
    String load =
        """
        for-each:
          files: in/*.csv
          steps:
            - read: {columns: {n: integer}}
            - write: {path: out.csv, ifExists: append}
          onError:
            - log: {message: failed}
        """;

    project.run(load, DELETE);
    assertThat(project.files("in")).containsExactly("second.csv");

    project.run(load, step("operation: move, target: failed/"));
    assertThat(project.files("failed")).containsExactly("second.csv");
  }
}
