package dev.sluice.nodes.core.parser;

import static dev.sluice.testing.flows.TestProject.yaml;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.nodes.core.FlowFixture;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CsvTest extends FlowFixture {

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          hdrin: true                | a,b\\r\\n1,"x,""y""\\nz"\\r\\n | [{a: 1, b: "x,\\"y\\"\\nz"}]
          hdrin: false               | 007,+49,-3                     | [{col1: '007', col2: '+49', col3: -3}]
          temp: 'a,,c'               | 1,2,3                          | [{a: 1, c: 3}]
          temp: a, strings: false    | 1                              | [{a: '1'}]
          temp: a, skip: 2           | title\\nmore\\n1\\n2           | [{a: 1}, {a: 2}]
          temp: 'a,b', sep: ;        | 1,5;x                          | [{a: '1,5', b: x}]
          temp: 'a,b,c'              | ,"",1                          | [{c: 1}]
          temp: 'a,b,c', include_empty_strings: true, include_null_values: true | ,"",1 | [{a: null, b: '', c: 1}]
          hdrin: true, spec: legacy  | a , b\\n1,2                    | [{a: 1, b: 2}]
          """)
  void readsText(String options, String text, String expected) {
    assertThat(project.runOn(text.translateEscapes(), "csv: {multi: mult, " + options + "}"))
        .isEqualTo(yaml(expected));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          hdrout: all               | [{a: 1, b: 'x,"y"'}, {b: 2}] | a,b\\r\\n1,"x,""y\"""\\r\\n,2\\r\\n
          temp: 'b,,a'              | {a: 1, b: 2, c: 3}           | 2,,1\\r\\n
          sep: ;, spec: legacy      | [[1, 'a;b'], [true, 'c,d']]  | 1;"a;b"\\ntrue;c,d\\n
          """)
  void writesText(String options, String payload, String expected) {
    assertThat(project.runOn(yaml(payload), "csv: {" + options + "}"))
        .isEqualTo(expected.translateEscapes());
  }

  @Test
  void readsWhatItWrote() {
    Random random = new Random(7);
    List<String> pieces = List.of("x", ",", "\"", "\n", "\r\n", " ", "é", "😀", "1");
    Supplier<String> cell =
        () -> random.ints(4, 0, pieces.size()).mapToObj(pieces::get).collect(Collectors.joining());
    List<Map<String, String>> rows =
        Stream.generate(() -> Map.of("a", cell.get(), "b", cell.get())).limit(500).toList();
    assertThat(
            project.runOn(
                rows, "csv: {hdrout: all}", "csv: {hdrin: true, multi: mult, strings: false}"))
        .isEqualTo(rows);
  }

  @Test
  void itsRowsAreASequence() {
    assertThat(project.runOn("n\n0\n1\n2\n", "csv: {hdrin: true}", "join:")).isEqualTo(objects(3));
  }

  @Test
  void takesASequenceOfLines() {
    assertThat(project.runOn("n\n0\n1", "split:", "csv: {hdrin: true, multi: mult}"))
        .isEqualTo(objects(2));
  }

  @Test
  void writesItsHeaderOnceAndAgainAfterAReset() {
    runtime.between("csv: {hdrout: once, ret: ;}");
    send("{payload: {a: 1}}", "{payload: {a: 2}}", "{reset: true}", "{payload: {a: 3}}");
    expect("['a;1;', '2;', 'a;3;']");
  }

  @Test
  void warnsOfCellsThatItLoses() {
    project.runOn("a,a\n1,2,3", "csv: {hdrin: true, multi: mult}");
    assertThat(String.join("\n", project.logs()))
        .contains("Two columns are named \"a\"", "more cells");
  }

  @Test
  void namesTheLineOfAnUnclosedQuote() {
    assertThatThrownBy(() -> project.runOn("a\n1\n\"2", "csv:"))
        .hasMessageContaining("line 3 is never closed");
  }
}
