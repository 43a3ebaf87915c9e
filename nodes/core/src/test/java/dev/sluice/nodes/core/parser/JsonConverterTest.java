package dev.sluice.nodes.core.parser;

import static dev.sluice.testing.flows.TestProject.yaml;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.api.value.Json;
import dev.sluice.nodes.core.FlowFixture;
import org.junit.jupiter.api.Test;

class JsonConverterTest extends FlowFixture {

  @Test
  void convertsEitherWayUnlessItIsToldOne() {
    assertThat(project.runOn("\uFEFF{\"a\": [1]}", "json:")).isEqualTo(yaml("{a: [1]}"));
    assertThat(project.runOn(yaml("{a: [1]}"), "json:")).isEqualTo("{\"a\":[1]}");
    assertThat(project.runOn("[1]", "json: {action: str}")).isEqualTo("[1]");
    assertThat(project.runOn(numbers(1), "json: {action: obj}")).isEqualTo(numbers(1));
    assertThat(project.runOn(numbers(1), "json: {pretty: true}")).isEqualTo("[\n    0\n]");
  }

  @Test
  void keepsTheDigitsOfLargeNumbers() {
    String text = "[9007199254740993,123456789012345678901234567890]";
    assertThat(project.runOn(text, "json:", "json:")).isEqualTo(text);
  }

  @Test
  void namesThePlaceOfAMistake() {
    assertThatThrownBy(() -> project.runOn("{\n\"a\": }", "json:")).hasMessageContaining("line 2");
  }

  @Test
  void checksTheSchemaOfTheMessage() {
    runtime.steps(
        "{feed: , id: in}", "json:", "{probe: , id: out}", "catch: {}", "{probe: , id: caught}");
    String schema = "schema: {properties: {n: {type: number}}}";
    send("{payload: '{\"n\": \"1\"}', " + schema + "}", "{payload: '{\"n\": 1}', " + schema + "}");
    assertThat(runtime.next("out").properties()).doesNotContainKey("schema");
    assertThat(Json.write(runtime.next("caught").get("schemaError")))
        .contains("\"instancePath\":\"/n\"", "must be number");
  }
}
