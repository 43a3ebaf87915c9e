package dev.sluice.nodes.core.parser;

import static dev.sluice.testing.flows.TestProject.yaml;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.api.value.Json;
import dev.sluice.nodes.core.FlowFixture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HtmlTest extends FlowFixture {
  private static final String PAGE =
      "<p id=a>R&amp;D <b>news</b></p><ul><li>one<li class=x>two<li>three</ul>";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          tag: p                           | ['R&amp;D <b>news</b>']
          tag: p, ret: text                | ['R&D news']
          tag: '[id], .x', ret: attr       | [{id: a}, {class: x}]
          tag: .x, ret: compl, chr: inner  | [{inner: two, class: x}]
          tag: 'li:nth-child(odd)'         | [one, three]
          tag: 'li:contains(t):last'       | [three]
          tag: table                       | []
          """)
  void extractsElements(String options, String expected) {
    assertThat(project.runOn(PAGE, "html: {" + options + "}")).isEqualTo(yaml(expected));
  }

  @Test
  void sendsASequenceForTheSelectorOfTheMessage() {
    runtime.between("html: {as: multi}", "join:");
    send("{select: li, payload: " + Json.write(PAGE) + "}");
    expect("[onetwothree]");
  }

  @Test
  void aMalformedSelectorIsRefusedAtLoad() {
    assertThat(project.failure("html: {tag: 'li:nope'}")).contains("main.yaml:2", "li:nope");
  }
}
