package dev.sluice.nodes.print;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JobTest extends PrintTest {
  @BeforeEach
  void putCustomers() {
    project.put("data.csv", "id,name,country\n10,zoe,NO\n9,Ärger,DE\n2,Bob,NO\n1,Ada,DE\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "{}                                                 | zoe Ärger Bob Ada",
        "{sortBy: id}                                       | Ada Bob Ärger zoe",
        "{sortBy: name}                                     | Ada Ärger Bob zoe",
        "{sortBy: [-country, id]}                           | Bob zoe Ada Ärger",
        "{groupBy: country}                                 | Ärger Ada zoe Bob",
        "{filter: \"{{ GREATERTHAN(item.id, 5) }}\"}        | zoe Ärger",
        "{filter: \"$[?(@.country == 'NO')]\", sortBy: id}  | Bob zoe"
      })
  void aJobChoosesAndOrders(String options, String names) {
    project.run(MAP, RENDER, "paginated-job: " + options, OUTPUT);

    assertThat(pdf("out.pdf").pages()).containsExactly(names.split(" "));
  }

  @Test
  void setsOfEarlierRunsMergeWithoutTheirTemplatesAndShareOneFont() throws IOException {
    Object first = property("contentSetId", MAP, RENDER);
    project.put("data.csv", "id,name\n5,Ελένη\n");
    template("Dear {{name}}");
    Object second = property("contentSetId", MAP, RENDER);
    Files.delete(project.path("templates/letter.html"));

    project.runOn(
        List.of(first, second, first),
        "paginated-job: {contentSets: '{{ message }}', sortBy: id}",
        OUTPUT);

    assertThat(pdf("out.pdf").pages()).containsExactly("Ada", "Bob", "Dear Ελένη", "Ärger", "zoe");
    assertThat(pdf("out.pdf").fonts()).containsExactly("DejaVuSans");
  }

  @Test
  void filesAreSplitByRecordOrGroup() {
    String job = "paginated-job: {groupBy: country, sortBy: id}";

    assertThat(
            project.run(
                MAP,
                RENDER,
                job,
                "paginated-output: {path: 'out/{{ item.country }}.pdf', split: group}"))
        .isEqualTo(List.of("out/DE.pdf", "out/NO.pdf"));
    assertThat(pdf("out/NO.pdf").pages()).containsExactly("Bob", "zoe");
    assertThat(
            project.run(
                MAP,
                RENDER,
                job,
                "paginated-output: {path: 'out/{{ item.id }}.pdf', split: record}"))
        .isEqualTo(List.of("out/1.pdf", "out/9.pdf", "out/2.pdf", "out/10.pdf"));
    assertThat(pdf("out/9.pdf").pages()).containsExactly("Ärger");
  }

  @Test
  void oneFileNeverReplacesAnotherOfTheSameJob() {
    assertThat(
            project.failure(
                MAP,
                RENDER,
                JOB,
                "paginated-output: {path: 'out/{{ item.country }}.pdf', split: record}"))
        .contains("data.csv:4: out/NO.pdf would be written twice");
    assertThat(project.files("out")).isEmpty();
  }

  @Test
  void duplexStartsEachDocumentOnANewSheet() {
    project.put("data.csv", "name,more\nAda,\nBob,yes\nEve,\n");
    template("{{name}}{{#more}}<p style='break-before: page'>back{{/more}}");
    project.run(
        MAP,
        RENDER,
        JOB,
        "paginated-output: {path: out.pdf, duplex: true}",
        "log: {message: '{{ msg.documentCount }} on {{ msg.pageCount }}'}");

    assertThat(pdf("out.pdf").pages()).containsExactly("Ada", "", "Bob", "back", "Eve", "");
    assertThat(project.logs()).contains("3 on 6");
  }

  @Test
  void manyDocumentsKeepTheirOrder() {
    List<String> names = IntStream.range(0, 600).mapToObj(number -> "n" + number).toList();
    project.put("data.csv", "name\n" + String.join("\n", names));

    assertThat(print("{{name}}").pages()).isEqualTo(names);
  }

  @Test
  void aFailedRunLeavesTheOldFile() {
    project.put("out.pdf", "old");
    project.failure(MAP, RENDER, JOB, OUTPUT, "throw: {message: late}");

    assertThat(project.text("out.pdf")).isEqualTo("old");
  }

  @Test
  void anEmptyJobWritesNoFile() {
    project.put("data.csv", "name\n");

    assertThat(project.run(MAP, RENDER, JOB, OUTPUT)).isEqualTo(List.of());
    assertThat(project.path("out.pdf")).doesNotExist();
  }

  @Test
  void mistakesAreNamed() {
    assertThat(project.failure(JOB)).contains("paginated-content puts in msg.contentSetId");
    assertThat(project.failure("paginated-job: {contentSets: [99]}"))
        .contains("There is no content set 99");
    assertThat(project.failure(MAP, RENDER, "paginated-job: {sortBy: nam}"))
        .contains("Did you mean \"name\"?");
  }
}
