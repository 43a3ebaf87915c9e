package dev.sluice.nodes.core.parser;

import static dev.sluice.testing.flows.TestProject.yaml;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.nodes.core.FlowFixture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class XmlTest extends FlowFixture {

  private static String options(String options) {
    return "change: {rules: [{p: options, to: " + options + "}]}";
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {}                                       | <a x="1">t<b>1</b><b/></a>       | {a: {_: t, $: {x: '1'}, b: ['1', '']}}
          {}                                       | <n:a><![CDATA[<]]>&amp;&#233;</n:a> | {'n:a': '<&é'}
          {explicitArray: false, mergeAttrs: true} | <a x="1"><b>2</b></a>            | {a: {x: '1', b: '2'}}
          {explicitRoot: false, trim: true}        | <a><b> 2 </b></a>                | {b: ['2']}
          {attrkey: at, charkey: text}             | <a x="1">t</a>                   | {a: {text: t, at: {x: '1'}}}
          """)
  void readsText(String options, String text, String expected) {
    assertThat(project.runOn(text, options(options), "xml:")).isEqualTo(yaml(expected));
  }

  @Test
  void writesText() {
    assertThat(project.runOn(yaml("{a: {$: {x: '\"<'}, b: [1, 'R&D']}}"), "xml:"))
        .isEqualTo(
            "<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>"
                + "<a x=\"&quot;&lt;\"><b>1</b><b>R&amp;D</b></a>");
  }

  @Test
  void namesThePlaceOfAMistake() {
    assertThatThrownBy(() -> project.runOn("<a>\n<b></a>", "xml:")).hasMessageContaining("line 2");
  }

  @Test
  void readsNoFileThatAnEntityNames() {
    String text =
        "<!DOCTYPE a [<!ENTITY e SYSTEM '%s'>]><a>&e;</a>"
            .formatted(project.put("private.txt", "hidden").path("private.txt").toUri());
    assertThatThrownBy(() -> project.runOn(text, "xml:"))
        .hasMessageContaining("entity")
        .hasMessageNotContaining("hidden");
  }

  @Test
  void refusesExcessiveNesting() {
    assertThatThrownBy(() -> project.runOn("<a>".repeat(50_000), "xml:"))
        .hasMessageContaining("400");
  }
}
