package dev.sluice.nodes.files.nodered;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FileOutTest extends FileFixture {

  @Test
  void appendsEachKindOfPayload() {
    served().between("file: {filename: log.txt}");
    served().send("{payload: é}").send("{}").send("{payload: {a: [1]}}").send("{payload: null}");
    served().send("{payload: last, parts: {type: string, index: 1, count: 2}}");
    assertThat(served().next("out").get("filename")).isEqualTo("log.txt");
    served().payloads("out", 3);
    assertThat(project.text("log.txt")).isEqualTo("é\n{\"a\":[1]}\nnull\nlast");
  }

  @Test
  void keepsTheOrderOfManyRunsOverSeveralFiles() {
    served().between("file: {createDir: true}");
    IntStream.range(0, 600)
        .forEach(n -> served().send("{filename: d/%d.txt, payload: %d}".formatted(n / 7 % 2, n)));
    served().payloads("out", 600);
    assertThat(project.text("d/1.txt").lines().map(Integer::valueOf))
        .isEqualTo(IntStream.range(0, 600).filter(n -> n / 7 % 2 == 1).boxed().toList());
  }

  @Test
  void replacesTheFileBehindALinkAndKeepsItsPermissions() throws IOException {
    Path real = project.put("d/real.txt", "a longer text").path("d/real.txt");
    Files.setPosixFilePermissions(real, PosixFilePermissions.fromString("rw-------"));
    Files.createSymbolicLink(project.path("d/link.txt"), real);
    served().between("file: {filename: d/link.txt, overwriteFile: true, appendNewline: false}");
    served().send("{payload: new}").next("out");
    assertThat(project.files("d")).containsExactly("link.txt", "real.txt");
    assertThat(project.text("d/real.txt")).isEqualTo("new");
    assertThat(Files.getPosixFilePermissions(real)).hasSize(2);
  }

  private void failAfter(String... steps) {
    List<String> all = new ArrayList<>(List.of(steps));
    all.addAll(List.of("{probe: , id: reached}", "throw: {message: later}"));
    served().between(all.toArray(String[]::new)).send("{payload: line}").next("reached");
    close();
    assertThat(project.logs()).anyMatch(line -> line.contains("later"));
  }

  @Test
  void aPlainRunKeepsWhatItWroteWhenItFails() {
    failAfter("file: {filename: log.txt}");
    assertThat(project.text("log.txt")).isEqualTo("line\n");
  }

  @Test
  void aRunWithOpenWorkUndoesItsWriteWithTheRest() {
    failAfter("write: {path: d/data.txt}", "file: {filename: d/log.txt}");
    assertThat(project.files("d")).isEmpty();
  }

  @Test
  void aRunThatIsWaitedForSeesItsOwnWritesAndCanUndoThem() {
    project.put("d/a.txt", "old\n").put("d/b.txt", "input");
    String append = "file: {filename: d/a.txt}";
    String delete = "file: {filename: d/b.txt, overwriteFile: delete}";
    assertThat(project.runOn("new", append, "file-in: {filename: d/a.txt}"))
        .isEqualTo("old\nnew\n");
    assertThat(project.failure(append, delete, "throw: {message: later}")).contains("later");
    assertThat(project.text("d/a.txt")).isEqualTo("old\nnew\n");
    assertThat(project.text("d/b.txt")).isEqualTo("input");
  }

  @Test
  void deletesAFileAndFailsIfItIsGone() {
    project.put("a.txt", "x");
    served().between("file: {filename: a.txt, overwriteFile: delete}", "{probe: , id: done}");
    served().send("{}").next("done");
    assertThat(project.path("a.txt")).doesNotExist();
    assertThat(project.failure("file: {filename: a.txt, overwriteFile: delete}"))
        .contains("Cannot delete a.txt: no such file.");
  }

  @ParameterizedTest
  @CsvSource({
    "cp1252, €5, 8035",
    "Shift_JIS, ①あ, 874082a0",
    "ucs2, é, e900",
    "binary, é, e9",
    "macroman, é, 8e",
    "base64, /wA=, ff00",
    "hex, ff00, ff00"
  })
  void writesAndReadsAnEncoding(String encoding, String text, String hex) {
    String options = "{filename: a.txt, encoding: " + encoding;
    Object read =
        project.runOn(
            text, "file: " + options + ", appendNewline: false}", "file-in: " + options + "}");
    assertThat(project.path("a.txt")).hasBinaryContent(HexFormat.of().parseHex(hex));
    assertThat(read).isEqualTo(text);
  }

  @Test
  void takesTheEncodingFromTheMessage() {
    served().between("file: {filename: a.txt, encoding: setbymsg}");
    served().send("{payload: é, encoding: latin1}").send("{payload: é}").payloads("out", 2);
    assertThat(project.path("a.txt")).hasBinaryContent(HexFormat.of().parseHex("e90ac3a90a"));
  }

  @Test
  void goesOnAfterAWriteThatFailed() {
    served().between("file:");
    served().send("{filename: no/a.txt, payload: 1}").send("{filename: a.txt, payload: 2}");
    assertThat(served().next("out").payload()).isEqualTo(2L);
    close();
    assertThat(project.logs()).anyMatch(line -> line.contains("its folder does not exist"));
  }

  @Test
  void namesWhatItCannotWrite() {
    assertThatThrownBy(() -> project.runOn("Łódź", "file: {filename: a.txt, encoding: cp1252}"))
        .hasMessageContaining("windows-1252 has no \"Ł\"");
    assertThat(project.failure("file: {filename: a.txt, encoding: klingon}"))
        .contains("main.yaml:2", "\"klingon\" is no known encoding");
    assertThat(project.failure("file: {filename: no/a.txt}")).contains("no/a.txt", "createDir");
  }
}
