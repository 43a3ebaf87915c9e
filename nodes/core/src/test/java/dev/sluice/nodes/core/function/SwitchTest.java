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

class SwitchTest extends FlowFixture {

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          t: eq, v: '5', vt: num                      | [5, '5', '05', [5]]     | [6, five, null]
          t: neq, v: '5', vt: str                     | ['05', 6]               | [5, '5']
          t: lt, v: '10', vt: str                     | [9, '09']               | ['9', 10]
          t: gte, v: limit, vt: msg                   | [3, '4']                | [2, x]
          t: btwn, v: '6', vt: num, v2: '1', v2t: num | [1, 6, '3']             | [0, 7]
          t: cont, v: '1,2', vt: str                  | ['0,1,2', [1, 2]]       | [12]
          t: regex, v: '^a.c$', vt: str, case: true   | [abc, AXC]              | [abcd, "abc\\n"]
          t: hask, v: a, vt: str                      | [{a: null}]             | [{b: 1}, a, null]
          t: 'true'                                   | [true]                  | [1, 'true']
          t: 'null'                                   | [null]                  | [0, '']
          t: empty                                    | ['', [], {}]            | [0, null, [0]]
          t: nempty                                   | [' ', [0], {a: 1}]      | [1, true, '']
          t: istype, v: json                          | ['{}', '"a"']           | ['{a}', {}]
          t: istype, v: object                        | [{}]                    | [[], null]
          t: jsonata_exp, v: payload.n > limit        | [{n: 4}]                | [{n: 3}, {}]
          """)
  void sortsValuesByARule(String rule, String met, String unmet) {
    runtime.steps(
        "{feed: , id: in}",
        """
        switch: {rules: [{%s}, {t: else}]}
        outputs: [[{probe: , id: out}], [{probe: , id: rest}]]
        """
            .formatted(rule));
    List<?> others = (List<?>) yaml(unmet);
    Stream.concat(((List<?>) yaml(met)).stream(), others.stream())
        .forEach(value -> send("{limit: 3, payload: " + Json.write(value) + "}"));
    expect(met);
    assertThat(runtime.payloads("rest", others.size())).isEqualTo(others);
  }

  @Test
  void comparesWithTheValueBefore() {
    runtime.between("switch: {rules: [{t: gt, vt: prev}]}");
    send("{payload: -1}", "{payload: 3}", "{payload: 2}", "{payload: 4}");
    expect("[3, 4]");
  }

  @Test
  void eachOutputGetsAMessageOfItsOwn() {
    runtime.between(
        """
        switch: {rules: [{t: nnull}, {t: nnull}]}
        outputs:
          - [change: {rules: [{p: payload.a, to: 1}]}]
          - [change: {rules: [{p: payload.b, to: 2}]}]
        """);
    send("{payload: {}}");
    expect("[{a: 1}, {b: 2}]");
  }

  @Test
  void mayStopAtTheFirstMatch() {
    runtime.between("switch: {checkall: false, rules: [{t: nnull}, {t: nnull}]}");
    send("{payload: 1}", "{payload: 2}");
    expect("[1, 2]");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          t: head, v: 2                    | [0, 1]
          t: tail, v: 2                    | [4, 5]
          t: index, v: 1, v2: 3            | [1, 2, 3]
          t: jsonata_exp, v: $I = $N - 1   | [5]
          t: gt, v: 3                      | [4, 5]
          """)
  void repairsASequenceSoThatItCanBeJoined(String rule, String expected) {
    String step = "switch: {repair: true, rules: [{" + rule + "}]}";
    assertThat(project.runOn(numbers(6), "split:", step, "join:")).isEqualTo(yaml(expected));
  }

  @Test
  void aMalformedPatternIsRefusedAtLoad() {
    assertThat(project.failure("switch: {rules: [{t: regex, v: 'a(', vt: str}]}"))
        .contains("main.yaml:2", "a(");
  }
}
