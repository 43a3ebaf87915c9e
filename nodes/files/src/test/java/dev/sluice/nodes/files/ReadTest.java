package dev.sluice.nodes.files;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.testing.flows.TestProject;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReadTest {
  private TestProject project;

  @BeforeEach
  void makeProject(@TempDir Path home) {
    project = new TestProject(home);
  }

  @Test
  void aGlobIsReadInNameOrder() {
    project.put("in/b.csv", "name;id\ny;2\n").put("in/a.csv", "id,name\n1,x\n");
    assertThat(project.run("read: {path: in/*.csv, columns: {ID: integer}}"))
        .isEqualTo(List.of(Map.of("ID", 1L, "name", "x"), Map.of("ID", 2L, "name", "y")));
  }

  @Test
  void nothingToReadFailsAtOnce() {
    assertThat(project.failure("read: {path: in.csv}", "throw: {message: later}"))
        .contains("Cannot read in.csv: no such file.");
    assertThat(project.failure("read: {path: in/*.csv}"))
        .contains("No file matches in/*.csv", "allowEmpty");
    assertThat(project.failure("read: {}")).contains("msg.file.path");
    assertThat(project.run("read: {path: in/*.csv, allowEmpty: true}")).isEqualTo(List.of());
  }

  @Test
  void theDefaultPathIsTheMessagesFile() {
    project.put("in/a [1].csv", "id\n1\n");
    project.run("for-each: {files: in/*.csv, steps: [read: {}, write: {path: out.jsonl}]}");
    assertThat(project.text("out.jsonl")).isEqualTo("{\"id\":\"1\"}\n");
  }

  @Test
  void thePayloadIsReadAsTextOrBytes() {
    Object rows = List.of(Map.of("a", "ö"));
    byte[] latin = "a\nö\n".getBytes(StandardCharsets.ISO_8859_1);
    assertThat(project.runOn("a\nö\n", "read: {from: payload}")).isEqualTo(rows);
    assertThat(project.runOn(latin, "read: {from: payload, encoding: latin1}")).isEqualTo(rows);
    assertThat(project.runOn(" {\"r\":[{\"a\":\"ö\"}]}", "read: {from: payload, records: $.r}"))
        .isEqualTo(rows);
  }

  @Test
  void optionsAreCheckedAtLoad() {
    assertThat(
            project.failure(
                "read: {path: a.csv, encoding: windows1252x}",
                "read: {path: a.csv, separator: ab}",
                "read: {path: a.csv, columns: {a: dezimal}}",
                "read: {path: a.csv, from: payload}"))
        .contains("main.yaml:2", "windows-1252", "main.yaml:3", "decimal", "not both");
  }

  @Test
  void aLateBadRowLeavesNoOutput() {
    project.put("in.csv", "a,b\n" + "1,2\n".repeat(20_000) + "3\n");
    assertThat(project.failure("read: {path: in.csv}", "write: {path: out/all.csv}"))
        .contains("in.csv:20002: the row has 1 cell");
    assertThat(project.files("out")).isEmpty();
  }

  @Test
  void aFileCanBeReplacedByItsOwnRows() {
    project.put("in.csv", "a;b\n" + "1;2\n".repeat(20_000));
    project.run("read: {path: in.csv}", "write: {path: in.csv}");
    assertThat(project.text("in.csv")).isEqualTo("a,b\n" + "1,2\n".repeat(20_000));
  }

  @Test
  void aSecondReaderNeverGetsOtherRows() {
    project.put("in.csv", "a;b\n1;2\n");
    project.run(
        "{read: {path: in.csv}, next: [first, second]}",
        "{write: {path: in.csv, header: false}, id: first, next: []}",
        "{write: {path: copy.csv}, id: second}");
    assertThat(project.text("in.csv")).isEqualTo("1,2\n");
    assertThat(project.text("copy.csv")).isEqualTo("a,b\n1,2\n");
  }

  @Test
  void aFileThatIsDeletedBeforeItsRowsAreUsedIsAnError() {
    project.put("in.csv", "a\n1\n");
    String failure =
        project.failure(
            "read: {path: in.csv}",
            "file-operations: {operation: delete, source: in.csv}",
            "write: {path: copy.csv}");
    assertThat(failure).contains("in.csv was moved or deleted before its rows were used");
  }

  @Test
  void aFileThatIsReplacedBeforeItsRowsAreUsedIsAnError() {
    project.put("in.csv", "a\n1\n").put("other.csv", "b\n22\n");
    String failure =
        project.failure(
            "read: {path: in.csv}",
            "file-operations: {operation: delete, source: in.csv}",
            "file-operations: {operation: copy, source: other.csv, target: in.csv}",
            "write: {path: copy.csv}");
    assertThat(failure).contains("in.csv changed while its rows were being read");
  }
}
