package dev.sluice.nodes.files;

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

class RejectsTest {
  private static final String READ = "read: {path: in.csv, columns: {n: integer}, rejects: %s}";
  private static final String HEADER = "id,n,reject_place,reject_reason";

  private TestProject project;

  @BeforeEach
  void makeProject(@TempDir Path home) {
    project = new TestProject(home);
  }

  @Test
  void everyCellIsKeptWithPlaceAndReason() {
    project.put("in.csv", "id,n\na,1\nb,lots\nc\nd,2,extra\n").put("bad.csv", "earlier run\n");
    assertThat(project.run(READ.formatted("bad.csv")))
        .isEqualTo(List.of(Map.of("id", "a", "n", 1L)));
    assertThat(project.logs()).contains("3 rows went to bad.csv.");
    List<String> lines = project.text("bad.csv").lines().toList();
    assertThat(lines).hasSize(4).startsWith(HEADER);
    assertThat(lines.get(1)).startsWith("b,lots,in.csv:3,").contains("is not a number");
    assertThat(lines.get(2)).startsWith("c,,in.csv:4,");
    assertThat(lines.get(3)).startsWith("d,2,in.csv:5,").contains("extra");
  }

  @Test
  void manyRejectsArriveInEveryFormat() {
    project.put("in.csv", "id,n\n" + "a,1\nb,x\n".repeat(5000));
    for (String name : List.of("bad.csv", "bad.json", "bad.jsonl.gz")) {
      project.run(READ.formatted(name), "write: {path: out.csv}");
      assertThat((List<?>) project.run("read: {path: " + name + "}")).hasSize(5000);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"run", "each"})
  void theIterationsOfOneRunAddUp(String transaction) {
    project
        .put("in/1.csv", "id,n\na,x\n")
        .put("in/2.csv", "id,n\nb,y\n")
        .put("in/3.csv", "id,n\nc,3\n");
    project.put("bad.csv", "earlier run\n");
    project.run(
        """
        for-each:
          files: in/*.csv
          transaction: %s
          steps:
            - read: {columns: {n: integer}, rejects: bad.csv}
            - write: {path: out.csv}
        """
            .formatted(transaction));
    assertThat(project.text("bad.csv").lines().map(line -> line.split(",", 2)[0]))
        .containsExactly("id", "a", "b");
  }

  @Test
  void aCleanRunRemovesAnEarlierRunsFile() {
    project.put("in.csv", "id,n\na,1\n").put("bad.csv", "earlier run\n");
    project.run(READ.formatted("bad.csv"));
    assertThat(project.path("bad.csv")).doesNotExist();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "file-operations: {operation: delete, source: in.csv}",
        "file: {filename: in.csv, overwriteFile: delete}",
        "call-flow: {flow: tidy}"
      })
  void aFlowThatTakesItsInputsAwayKeepsEarlierRejects(String removal) {
    project.flow("tidy", "file-operations: {operation: delete, source: in.csv}");
    String[] steps = {READ.formatted("bad.csv"), "write: {path: out.csv}", removal};
    for (String row : List.of("a,x", "b,1", "c,y")) {
      project.put("in.csv", "id,n\n" + row + "\n").run(steps);
    }
    assertThat(project.text("bad.csv").lines().map(line -> line.split(",", 2)[0]))
        .containsExactly("id", "a", "c");
  }

  @Test
  void aColumnThatTheFileOfRejectsLacksGoesIntoTheReason() {
    project.put("in/1.csv", "id,n\na,x\n").put("in/2.csv", "note,N,id\nrush,y,b\n");
    project.run(
        """
        for-each:
          files: in/*.csv
          steps:
            - read: {columns: {n: integer}, rejects: bad.csv}
            - write: {path: out.csv}
        """);
    assertThat(project.text("bad.csv").lines().toList().get(2))
        .startsWith("b,y,in/2.csv:2,")
        .contains("is not a number", "note", "rush");
  }

  @Test
  void aFailedRunKeepsAnEarlierRunsFile() {
    project.put("in.csv", "id,n\na,x\n").put("bad.csv", "earlier run\n");
    assertThat(
            project.failure(
                READ.formatted("bad.csv"), "write: {path: out.csv}", "throw: {message: Stop}"))
        .contains("Stop");
    assertThat(project.text("bad.csv")).isEqualTo("earlier run\n");
  }

  @Test
  void anInputIsNeverItsOwnRejectsFile() {
    project.put("in.csv", "id,n\na,1\n");
    assertThat(project.failure(READ.formatted("in.csv"))).contains("both read and replaced");
  }
}
