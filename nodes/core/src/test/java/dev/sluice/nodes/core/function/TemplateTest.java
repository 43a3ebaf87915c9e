package dev.sluice.nodes.core.function;

import static dev.sluice.testing.flows.TestProject.yaml;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.api.value.Json;
import dev.sluice.nodes.core.FlowFixture;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TemplateTest extends FlowFixture {

  private Object render(String payload, String template, String output) {
    return project.runOn(
        yaml(payload),
        "change: {rules: [{p: shop.name, pt: flow, to: Corner}]}",
        "template: {template: %s, output: %s}".formatted(Json.write(template), output));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          <a/>             | {{payload}} {{{payload}}} {{&payload}}       | &lt;a&#x2F;&gt; <a/> <a/>
          [1, 2]           | {{#payload}}({{.}}){{/payload}}              | (1)(2)
          [{n: a}, {n: b}] | {{payload.length}} {{payload.1.n}}           | 2 b
          []               | {{^payload}}none{{/payload}}                 | none
          0                | {{payload}}{{#payload}}!{{/payload}}{{nope}} | 0
          x                | {{! note }}{{=<% %>=}}<%payload%> {{y}}      | x {{y}}
          x                | {{flow.shop.name}} {{env.REGION}}            | Corner north
          '{{env.REGION}}' | {{{payload}}}                                | {{env.REGION}}
          """)
  void fillsTags(String payload, String template, String expected) {
    project.environment("REGION", "north");
    assertThat(render(payload, template, "str")).isEqualTo(expected);
  }

  @Test
  void aSectionTagOnALineOfItsOwnLeavesNoEmptyLine() {
    assertThat(render("[a, b]", "  {{#payload}}\n- {{.}}\n  {{/payload}}\n", "str"))
        .isEqualTo("- a\n- b\n");
  }

  @Test
  void parsesItsResult() {
    assertThat(render(Json.write("C:\\in\n"), "{\"a\": \"{{payload}}\"}", "json"))
        .isEqualTo(Map.of("a", "C:\\in\n"));
    assertThat(render("7", "a: [{{payload}}]", "yaml")).isEqualTo(yaml("{a: [7]}"));
  }

  @Test
  void takesTheTemplateOfEachMessageIfItHasNone() {
    runtime.between("template: {template: ''}");
    send("{payload: 1, template: 'a{{payload}}'}", "{payload: 2, template: 'b{{payload}}'}");
    expect("[a1, b2]");
  }

  @Test
  void anUnclosedSectionIsRefusedAtLoad() {
    assertThat(project.failure("template: {template: '{{#items}}x'}"))
        .contains("main.yaml:2", "items");
  }
}
