package dev.sluice.expressions;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.sluice.api.Message;
import dev.sluice.api.option.Condition;
import dev.sluice.api.option.Expression;
import dev.sluice.api.option.OptionException;
import dev.sluice.api.rows.Column;
import dev.sluice.api.rows.ColumnType;
import dev.sluice.api.value.Json;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExpressionsTest {
  private final Surroundings scope = new Surroundings();

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
      {{ message.data[0].x }}            => 1.50
      {{ message.data[-1].x }}           => 73100000000000000019
      {{ message.$.data.[0] }}           => {"x":1.50}
      {{ message["Net €"] }}             => 7
      {{ message.data[message.at].x }}   => 73100000000000000019
      {{ message.data[9].x.y }}          => null
      {{ message.at.deeper }}            => null
      {{ msg.payload.at }}               => 1
      {{ param.limit }}                  => 10
      {{ global.my-name }}               => "Ada"
      {{ env.REGION }}                   => "north"
      {{ metadata.pipeline.name }}       => "load"
      {{ POP([1, 2]).element }}          => 2
      {{ {a: {'b c': [true, -1e2]}} }}   => {"a":{"b c":[true,-100]}}
      {{\u00a0concat(\u00a0"a",\u202f'b') }} => "ab"
      {{ "{{" }} x }}                    => "{{ x }}"
      {{ "\\u00e9\\n\\d\\"" }}           => "é\\n\\\\d\\""
      {"n":{{ message.at }}}             => "{\\"n\\":1}"
      <{{ message.none }}>               => "<>"
      """)
  void evaluates(String source, String json) {
    Object payload =
        Json.parse(
            "{\"data\": [{\"x\": 1.50}, {\"x\": 73100000000000000019}], \"Net €\": 7, \"at\": 1}");
    assertThat(Json.write(scope.evaluate(source, payload))).isEqualTo(json);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
      a {{ mesage.x }}                 => 5  => Did you mean "message"?
      {{ payload.x }}                  => 3  => is called "message"
      {{ CONCATT("a") }}               => 3  => Did you mean "CONCAT"?
      {{ SUBSTRING("a") }}             => 3  => Write SUBSTRING(text, start, end?, throw?).
      {{ SUM() }}                      => 3  => cannot take 0 arguments
      {{ SWITCHCASE(1, true, 2, 3) }}  => 3  => cannot take 4 arguments
      {{ item.a > 5 }}                 => 10 => use GREATERTHAN
      {{ item.Net price }}             => 12 => item["Net €"]
      {{ TRIM(“a”) }}                  => 8  => straight quotes
      {{ "abc }}                       => 3  => not closed
      {{ message.x                     => 12 => Expected }}
      {{ env }}                        => 3  => env.HOME
      {{ MATCHES(item.a, "(") }}       => 19 => MATCHES: "(" is not a regular expression
      {{ SUMDATE(0, "DAYS", 1) }}      => 14 => Did you mean "DAY"?
      {{ TOISODATE(0, "YYYY-MM") }}    => 16 => Write yyyy
      {{ JSONPATH(item, "a.b") }}      => 18 => must start with $
      {{ 1e999999999 }}                => 3  => is not a number
      """)
  void namesPlaceAndRemedyAtLoad(String source, int offset, String remedy) {
    OptionException error =
        catchThrowableOfType(OptionException.class, () -> Expressions.expression(source));
    assertThat(error).hasMessageContaining(remedy);
    assertThat(error.offset()).isEqualTo(offset);
  }

  @Test
  void refusesEndlessNesting() {
    assertThatThrownBy(() -> scope.value("[".repeat(100_000)))
        .hasMessageContaining("more than 100 deep");
  }

  @Property(seed = "1", tries = 2000)
  void anyTextCompilesOrIsRefusedAtAPlaceInIt(
      @ForAll
          @StringLength(max = 12)
          @Chars({'{', '}', '[', ']', '(', ')', '"', '\\', '.', ',', ':', '-', '1', 'e', 'u', ' '})
          String inside) {
    String source = "{{" + inside;
    try {
      Template template = Template.parse(source);
      assertThat(template.literals()).hasSize(template.expressions().size() + 1);
    } catch (OptionException e) {
      assertThat(e.offset()).isBetween(0, source.length());
    }
  }

  @Test
  void keepsTheTypeOfAnExpressionInABlock() {
    assertThat(scope.evaluate("{{ message }}\n", 5L)).isEqualTo(5L);
    assertThat(Expressions.text("{{ message }}\n").render(Message.of(5L), scope)).isEqualTo("5\n");
  }

  @Test
  void makesStructuresAnewForEachMessage() {
    Expression expression = Expressions.expression(Map.of("ids", List.of(1L, "{{ message }}")));
    Object first = expression.evaluate(Message.of(2L), scope);
    assertThat(first).isEqualTo(Map.of("ids", List.of(1L, 2L)));
    assertThat(expression.evaluate(Message.of(2L), scope)).isNotSameAs(first);
  }

  @Test
  void parametersOfTheMessageWin() {
    Message message = new Message().set("parameters", Map.of("limit", 3L));
    assertThat(Expressions.text("{{ param.limit }} {{ param.file }}").render(message, scope))
        .isEqualTo("3 orders.csv");
  }

  @Test
  void knowsConstantText() {
    assertThat(Expressions.text(12L).constant()).contains("12");
    assertThat(Expressions.text("{{ param.file }}").constant()).isEmpty();
  }

  @Test
  void aConditionIsOneExpressionThatGivesABoolean() {
    Condition condition = Expressions.condition(" {{ message }}\n");
    assertThat(condition.test(Message.of(true), scope)).isTrue();
    assertThat(condition.test(Message.of(null), scope)).isFalse();
    assertThatThrownBy(() -> condition.test(Message.of("yes"), scope))
        .hasMessageContaining("\"yes\" is neither true nor false");
    assertThatThrownBy(() -> Expressions.condition("{{ item.a }} > 5"))
        .isInstanceOf(OptionException.class)
        .hasMessageContaining("GREATERTHAN");
  }

  @Test
  void findsColumnsInRowsOfDifferentLayouts() {
    Expression total = Expressions.expression("{{ item.total }}");
    RowLayout first = new RowLayout(List.of(new Column("Total", ColumnType.UNTYPED)));
    RowLayout second =
        new RowLayout(
            List.of(new Column("Total", ColumnType.TEXT), new Column("total", ColumnType.TEXT)));
    assertThat(total.evaluate(new Message(), scope, first.item(new Object[] {"1"}))).isEqualTo("1");
    assertThat(total.evaluate(new Message(), scope, second.item(new Object[] {"1", "2"})))
        .isEqualTo("2");
    assertThatThrownBy(() -> second.indexOf("TOTAL")).hasMessageContaining("no column \"TOTAL\"");
  }

  @Test
  void looksIntoJsonColumns() {
    RowLayout layout =
        new RowLayout(List.of(new Column("doc", ColumnType.of(ColumnType.Kind.JSON))));
    RowItem row = layout.item(new Object[] {"{\"tags\": [\"a\"]}"});
    assertThat(Expressions.expression("{{ item.doc.tags[0] }}").evaluate(new Message(), scope, row))
        .isEqualTo("a");
  }

  @Test
  void needsNoQueryLibraryUnlessAFlowUsesIt() throws Exception {
    List<URL> classPath = new ArrayList<>();
    for (Class<?> type :
        List.of(
            Expressions.class,
            Message.class,
            Nullable.class,
            org.apache.commons.text.StringEscapeUtils.class,
            com.fasterxml.jackson.core.JsonFactory.class)) {
      classPath.add(type.getProtectionDomain().getCodeSource().getLocation());
    }
    try (var loader =
        new URLClassLoader(classPath.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
      Class<?> isolated = loader.loadClass(Expressions.class.getName());
      assertThat(isolated.getMethod("condition", Object.class).invoke(null, "{{ ISNULL(item.a) }}"))
          .isNotNull();
      assertThat(isolated.getMethod("selector", Object.class).invoke(null, "$")).isNotNull();
      assertThatThrownBy(() -> isolated.getMethod("selector", Object.class).invoke(null, "$.a"))
          .hasCauseInstanceOf(NoClassDefFoundError.class);
    }
  }
}
