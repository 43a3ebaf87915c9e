package dev.sluice.nodes.files.nodered;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.api.Message;
import dev.sluice.api.value.Json;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FileInTest extends FileFixture {

  @Test
  void readsTextOrBytes() {
    project.put("a.txt", "é\n");
    assertThat(project.runOn("a.txt\r\n", "file-in: {filename: payload, filenameType: msg}"))
        .isEqualTo("é\n");
    assertThat(project.run("file-in: {filename: a.txt, format: buffer}"))
        .isEqualTo(HexFormat.of().parseHex("c3a90a"));
  }

  @Test
  void sendsLinesAsASequence() {
    project.put("a.txt", "one\r\ntwo\n");
    served().between("file-in: {format: lines}").send("{filename: a.txt, topic: t, other: 1}");
    Message first = served().next("out");
    assertThat(first.properties())
        .containsOnlyKeys("topic", "filename", "payload", "parts", Message.ID)
        .containsEntry("payload", "one\r");
    assertThat(served().next("out").payload()).isEqualTo("two");
    Message last = served().next("out");
    assertThat(last.payload()).isEqualTo("");
    assertThat(Json.write(last.get("parts")))
        .startsWith("{\"index\":2,\"count\":3,\"ch\":\"\\n\",\"type\":\"string\",\"id\":");
  }

  @Test
  void copiesALargeFileLineByLine() {
    Random random = new Random(3);
    String text =
        Stream.generate(() -> "é😀x".repeat(random.nextInt(random.nextInt(500) == 0 ? 9000 : 20)))
            .limit(5000)
            .collect(Collectors.joining("\n"));
    project.put("a.txt", text);
    served().between("file-in: {filename: a.txt, format: lines}", "file: {filename: b.txt}");
    served().send("{}").payloads("out", 5000);
    assertThat(project.text("b.txt")).isEqualTo(text);
  }

  @Test
  void theLastChunkTellsTheCountEvenIfItIsFull() {
    project.put("a.bin", new byte[2 << 16]);
    served().between("file-in: {filename: a.bin, format: stream, allProps: true}");
    assertThat(served().send("{other: 1}").next("out").get("other")).isEqualTo(1L);
    Message last = served().next("out");
    assertThat((byte[]) last.payload()).hasSize(1 << 16);
    assertThat(Json.write(last.get("parts"))).startsWith("{\"index\":1,\"count\":2,");
  }

  @Test
  void anErrorMayAlsoBeSent() {
    served().between("file-in: {filename: no.txt, format: lines, sendError: true}");
    served().send("{payload: 1}");
    assertThat(served().next("out").properties())
        .doesNotContainKey("payload")
        .containsEntry("error", Map.of("message", "Cannot read no.txt: no such file."));
  }

  @Test
  void warnsOfAnotherEncoding() {
    project.put("a.txt", "café".getBytes(StandardCharsets.ISO_8859_1));
    assertThat(project.run("file-in: {filename: a.txt}")).isEqualTo("caf\uFFFD");
    assertThat(project.logs()).singleElement().asString().contains("a.txt", "\"encoding\"");
  }

  @Test
  void refusesAFileThatIsTooLargeToReadWhole() throws IOException {
    try (RandomAccessFile sparse = new RandomAccessFile(project.path("big").toFile(), "rw")) {
      sparse.setLength(FileIn.MAX_WHOLE + 1L);
    }
    assertThat(project.failure("file-in: {filename: big}")).contains("256 MB", "lines or chunks");
  }
}
