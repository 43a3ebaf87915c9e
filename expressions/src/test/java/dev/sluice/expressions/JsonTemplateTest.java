package dev.sluice.expressions;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.api.Message;
import dev.sluice.api.option.OptionException;
import dev.sluice.api.value.Json;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JsonTemplateTest {

  private static Object render(String template, Object payload) {
    return Expressions.jsonTemplate(template).render(Message.of(payload), new Surroundings());
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
      {a: {b: {{ message.n }}}}                  => {"a":{"b":2}}
      {$set:{'a.b': null, c.d: [true, 1.50, -0.5e1]}} => {"$set":{"a.b":null,"c.d":[true,1.50,-5]}}
      [{{ message.no[0].such }}, {{ message.$ }}] => [null,{"n":2}]
      "{{ message.n }}"                          => "2"
      " a {{ CONCAT("b", message.n) }} \\"c\\" " => " a b2 \\"c\\" "
      {"k{{ message.n }}": "\\b\\u00e9\\\\"}     => {"k2":"\\bé\\\\"}
      {{ [1, {a: 2}] }}                          => [1,{"a":2}]
      """)
  void gives(String template, String json) {
    assertThat(Json.write(render(template, Map.of("n", 2L)))).isEqualTo(json);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
      {a: 1,}            => 6  => Expected a key, but found "}". Is there a comma
      {a: message.x}     => 4  => Expected a value, but found "m". Put text in quotes
      {a: 007}           => 4  => Expected a value
      {a: 1, a: 2}       => 7  => The key "a" is given twice.
      {a: "b}            => 4  => This text is not closed
      {a: "\\d"}         => 5  => This is no escape of JSON.
      {“a”: 1}           => 1  => Use straight quotes.
      [1, 2              => 5  => Expected a comma or ], but the text ends.
      {} {}              => 3  => Expected the end of the JSON
      [1e99999]          => 1  => too many digits
      [{{ NOPE(1) }}]    => 4  => NOPE
      """)
  void refuses(String template, int offset, String message) {
    assertThatThrownBy(() -> Expressions.jsonTemplate(template))
        .hasMessageContaining(message)
        .isInstanceOfSatisfying(
            OptionException.class, e -> assertThat(e.offset()).isEqualTo(offset));
  }

  @Test
  void refusesEndlessNesting() {
    assertThatThrownBy(() -> Expressions.jsonTemplate("[".repeat(100_000)))
        .hasMessageContaining("100 deep");
  }

  @Test
  void letsNoFilledInKeyReplaceAnother() {
    assertThatThrownBy(() -> render("{admin: false, '{{ message }}': true}", "admin"))
        .hasMessageContaining("\"admin\" a second time");
  }

  @Property(seed = "6")
  void noTextBreaksOut(
      @ForAll @Chars({'"', '\\', '{', '}', ',', ':', '$', 'a', '\n', '\''}) String text) {
    assertThat(render("{a: {{ message }}, b: '<{{ message }}>'}", text))
        .isEqualTo(Map.of("a", text, "b", "<" + text + ">"));
  }

  @Property(seed = "7")
  void plainJsonIsItself(@ForAll String text, @ForAll BigDecimal number) {
    String json = Json.write(List.of(Map.of(text.replace("{", ""), number), text.replace("{", "")));
    assertThat(render(json, null)).isEqualTo(Json.parse(json));
  }
}
