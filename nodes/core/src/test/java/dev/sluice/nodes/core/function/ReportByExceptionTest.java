package dev.sluice.nodes.core.function;

import static dev.sluice.testing.flows.TestProject.yaml;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.api.value.Json;
import dev.sluice.nodes.core.FlowFixture;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReportByExceptionTest extends FlowFixture {

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          func: rbe                            | [1, 1, '1', {a: [1]}, {a: [1]}, 2] | [1, '1', {a: [1]}, 2]
          func: rbei                           | [1, 1, 2]                | [2]
          func: deadband, gap: 2               | [0, 2, 3, 4, 6]          | [0, 3, 6]
          func: deadbandEq, gap: 2             | [0, 2, 3, 4]             | [0, 2, 4]
          func: deadband, gap: 2, inout: in    | [0, 2, 4, 7]             | [0, 7]
          func: deadband, gap: 10%             | [100, 109, 111 V]        | [100, 111 V]
          func: narrowband, gap: 2, start: 10  | [0, 12, 20, 13]          | [12, 13]
          func: narrowbandEq, gap: 2           | [10, 12, 11]             | [10, 11]
          """)
  void passesOnlySomeValues(String options, String sent, String expected) {
    runtime.between("rbe: {" + options + "}");
    ((List<?>) yaml(sent)).forEach(value -> send("{payload: " + Json.write(value) + "}"));
    expect(expected);
  }

  @Test
  void keepsAValueForEachTopicUntilItIsReset() {
    runtime.between("rbe:");
    send("{topic: a, payload: 1}", "{topic: b, payload: 1}", "{topic: a, reset: true}");
    send("{topic: b, payload: 1}", "{topic: a, payload: 1}");
    assertThat(Stream.generate(() -> runtime.next("out").get("topic")).limit(3))
        .containsExactly("a", "b", "a");
  }

  @Test
  void isNotFooledByALaterChangeToTheObjectThatItSaw() {
    runtime.between("rbe:", "change: {rules: [{p: payload.n, to: payload.n + 1, tot: jsonata}]}");
    send("{payload: {n: 1}}");
    expect("[{n: 2}]");
    send("{payload: {n: 2}}");
    expect("[{n: 3}]");
  }
}
