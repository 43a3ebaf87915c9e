package dev.sluice.nodes.core.function;

import static dev.sluice.testing.flows.TestProject.yaml;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.api.value.Json;
import dev.sluice.engine.run.DeployType;
import dev.sluice.nodes.core.FlowFixture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ChangeTest extends FlowFixture {

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {}              | p: 'payload.a[1].b', to: 1                            | {a: [null, {b: 1}]}
          {k: x}          | p: 'payload[msg.payload.k]', to: '2', tot: num        | {k: x, x: 2}
          {a: 1}          | p: payload.a, to: missing, tot: msg                   | {}
          {a: 1}          | p: payload.self, to: payload, tot: msg                | {a: 1, self: {a: 1}}
          text            | p: payload.a, to: 1                                   | text
          [1, 2]          | p: payload, to: $sum(payload), tot: jsonata           | 3
          [1, 2, 3]       | t: delete, p: 'payload[1]'                            | [1, 3]
          {a: 1}          | t: delete, p: payload.b.c                             | {a: 1}
          {a: 1}          | t: move, p: payload.a, to: payload.b                  | {b: 1}
          {a: 1}          | t: move, p: payload, to: payload.in                   | {in: {a: 1}}
          {a: {b: 1}}     | t: move, p: payload.a, to: payload                    | {b: 1}
          a.b.c           | t: change, p: payload, from: ., to: '-'               | a-b-c
          Ada Byron       | t: change, p: payload, from: '(.+) (.+)', fromt: re, to: $2 $1 | Byron Ada
          'on'            | t: change, p: payload, from: 'on', fromt: str, to: 'true', tot: bool | true
          5               | t: change, p: payload, from: '5', fromt: num, to: five | five
          55              | t: change, p: payload, from: '5', fromt: num, to: five | 55
          """)
  void appliesARule(String payload, String rule, String expected) {
    Object result = project.runOn(yaml(payload), "change: {rules: [{" + rule + "}]}");
    assertThat(Json.write(result)).isEqualTo(Json.write(yaml(expected)));
  }

  @Test
  void keepsAValueInTheContextFromOneMessageToTheNext() {
    runtime.between(
        """
        change:
          rules:
            - {p: sum.total, pt: flow, to: '$sum([$flowContext("sum.total"), payload])', tot: jsonata}
            - {p: payload, to: sum.total, tot: flow}
        """);
    send("{payload: 2}", "{payload: 3}");
    expect("[2, 5]");
  }

  @ParameterizedTest
  @CsvSource({"true, 1", "false, 2"})
  void aDeepCopyIsNotChangedWithItsSource(boolean copies, long expected) {
    String step =
        """
        change:
          rules:
            - {p: kept, to: payload, tot: msg, dc: %s}
            - {p: payload.n, to: 2}
            - {p: payload, to: kept.n, tot: msg}
        """;
    assertThat(project.runOn(yaml("{n: 1}"), step.formatted(copies))).isEqualTo(expected);
  }

  @Test
  void seesRowsAsAnArray() {
    String step = "change: {rules: [{p: payload, to: $count(payload), tot: jsonata}]}";
    assertThat(project.runOn(objects(3000), AS_ROWS, step)).isEqualTo(3000L);
  }

  @Test
  void understandsAnOldFlowWithoutRules() {
    runtime.nodes(
        DeployType.FULL,
        "{id: t, type: tab}",
        "{id: in, z: t, type: feed, wires: [[c]]}",
        "{id: c, z: t, type: change, action: change, property: payload, from: 'l+', to: L,"
            + " reg: true, wires: [[out]]}",
        "{id: out, z: t, type: probe}");
    send("{payload: hello}");
    expect("[heLo]");
  }

  @Test
  void aMalformedPathIsRefusedAtLoad() {
    assertThat(project.failure("change: {rules: [{p: 'payload..a', to: 1}]}"))
        .contains("main.yaml:2", "payload..a");
  }
}
