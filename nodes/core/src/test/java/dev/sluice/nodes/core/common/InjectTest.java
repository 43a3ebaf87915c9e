package dev.sluice.nodes.core.common;

import static dev.sluice.testing.flows.TestProject.yaml;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.nodes.core.FlowFixture;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InjectTest extends FlowFixture {

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          str     | '12'         | '12'
          num     | '0x10'       | 16
          bool    | 'true'       | true
          json    | '{"a": [1]}' | {a: [1]}
          env     | REGION       | north
          jsonata | '6 * 7'      | 42
          date    | ''           | 1700000000000
          date    | iso          | '2023-11-14T22:13:20.000Z'
          """)
  void givesAPayloadOfItsType(String type, String value, String expected) {
    project.environment("REGION", "north").freezeClock(Instant.ofEpochSecond(1_700_000_000));
    assertThat(project.run("inject: {payloadType: %s, payload: %s}".formatted(type, value)))
        .isEqualTo(yaml(expected));
  }

  @Test
  void theInputOfARunWinsOverItsOwnPayload() {
    assertThat(project.runOn("given", "inject: {payload: own}")).isEqualTo("given");
  }

  @Test
  void aLaterPropertySeesAnEarlierOne() {
    runtime.steps(
        "{inject: {props: [{p: a.b, v: 2}, {p: payload, v: a.b * 2, vt: jsonata}]}, id: in}",
        "{probe: , id: out}");
    send("{}");
    expect("[4]");
  }

  @Test
  void theButtonMayBringUnsavedProperties() {
    runtime.steps("{inject: {payload: saved}, id: in}", "{probe: , id: out}");
    send("{__user_inject_props__: [{p: payload, v: '7', vt: num}]}", "{}");
    expect("[7, saved]");
  }

  @Test
  void firesAtTheStartAndThenRepeatsWithFreshValues() {
    runtime.steps(
        "inject: {payload: {n: 1}, once: true, onceDelay: 0.01, repeat: 0.01}",
        "change: {rules: [{p: payload.n, to: payload.n + 1, tot: jsonata}]}",
        "{probe: , id: out}");
    expect("[{n: 2}, {n: 2}, {n: 2}]");
  }

  @Test
  void aMalformedCrontabIsRefusedAtLoad() {
    assertThat(project.failure("inject: {crontab: '61 * * * *'}")).contains("main.yaml:2", "61");
  }
}
