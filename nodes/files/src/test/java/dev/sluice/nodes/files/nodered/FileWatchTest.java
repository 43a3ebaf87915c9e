package dev.sluice.nodes.files.nodered;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.api.Message;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FileWatchTest extends FileFixture {

  private void watch(String options) {
    served().steps("watch: {" + options + "}", "{probe: , id: out}");
  }

  private Message nextWith(String property, Object value) {
    return Stream.generate(() -> served().next("out"))
        .filter(message -> value.equals(message.get(property)))
        .findFirst()
        .orElseThrow();
  }

  @Test
  void tellsOfAFileThatComesAndGoes() throws IOException {
    Files.createDirectory(project.path("in"));
    watch("files: in");
    project.put("in/a b.txt", "12345");
    assertThat(nextWith("size", 5L).properties())
        .containsAllEntriesOf(
            Map.of(
                "payload", "in/a b.txt",
                "filename", "in/a b.txt",
                "file", "a b.txt",
                "topic", "in",
                "event", "update",
                "type", "file"));
    Files.delete(project.path("in/a b.txt"));
    assertThat(nextWith("event", "remove").get("type")).isEqualTo("none");
  }

  @Test
  void tellsOnlyOfTheFilesThatItNames() {
    project.put("a.txt", "").put("b c.txt", "");
    watch("files: 'a.txt, \"b c.txt\"'");
    project.put("other.txt", "x").put("b c.txt", "x");
    assertThat(served().next("out").properties())
        .containsEntry("payload", "b c.txt")
        .containsEntry("topic", "[\"a.txt\",\"b c.txt\"]");
  }

  @Test
  void followsNewFolders() throws IOException {
    Files.createDirectory(project.path("in"));
    watch("files: in, recursive: true");
    project.put("in/new/deep/a.txt", "x");
    assertThat(nextWith("type", "file").payload()).isEqualTo("in/new/deep/a.txt");
    project.put("in/new/deep/b.txt", "x");
    assertThat(nextWith("file", "b.txt").payload()).isEqualTo("in/new/deep/b.txt");
  }

  @Test
  void reportsAMissingPathAndWatchesTheOthers() throws IOException {
    Files.createDirectory(project.path("in"));
    watch("files: 'gone, in'");
    project.put("in/a.txt", "x");
    assertThat(served().next("out").get("file")).isEqualTo("a.txt");
    assertThat(project.logs()).contains("Cannot watch gone: no such file.");
  }
}
