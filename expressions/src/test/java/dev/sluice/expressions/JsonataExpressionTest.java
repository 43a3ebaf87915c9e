package dev.sluice.expressions;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.api.FlowException;
import dev.sluice.api.Message;
import dev.sluice.api.option.Expression;
import dev.sluice.api.option.OptionException;
import dev.sluice.api.value.Json;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JsonataExpressionTest {
  private final Surroundings scope = new Surroundings();

  private Object evaluate(String source, Object payload) {
    return scope.evaluate(Map.of("jsonata", source), payload);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
      "data/" & payload.name                 => "data/a"
      payload.ids[1] *\u00a03                => 6
      payload.ids = [1, 2]                   => true
      $sum(payload.ids) / 2                  => 1.5
      $sort(payload.ids, function($a, $b) { $a < $b }) => [2,1]
      $append(payload.ids, null)             => [1,2,null]
      $pad(payload.name, payload.ids[1], "-") => "a-"
      payload.{"p": price, "b": big, "n": none, "m": missing} => {"p":1.50,"b":73100000000000000019,"n":null}
      (payload ~> |$|{"name": "b"}, ["ids", "none"]|) => {"name":"b","price":1.50,"big":73100000000000000019}
      $param.limit & $env("REGION")          => "10north"
      $now()                                 => "2027-03-27T10:15:30.000Z"
      payload.missing                        => null
      """)
  void evaluatesAgainstTheMessage(String source, String json) {
    String payload =
        "{\"name\":\"a\",\"ids\":[1,2],\"price\":1.50,\"big\":73100000000000000019,\"none\":null}";
    Object parsed = Json.parse(payload);
    assertThat(Json.write(evaluate(source, parsed))).isEqualTo(json);
    assertThat(Json.write(parsed)).isEqualTo(payload);
  }

  @Test
  void seesADateAsTextAndPassesItOnAsADate() {
    LocalDate day = LocalDate.of(2027, 5, 1);
    assertThat(evaluate("[payload, $substring(payload, 0, 4), $count([1])]", day))
        .isEqualTo(List.of(day, "2027", 1L));
  }

  @Test
  void keepsNoVariableFromTheMessageBefore() {
    Expression expression =
        Expressions.expression(Map.of("jsonata", "payload ? $seen := payload : $seen"));
    assertThat(expression.evaluate(Message.of("a"), scope)).isEqualTo("a");
    assertThat(expression.evaluate(Message.of(false), scope)).isNull();
  }

  @Test
  void servesSeveralThreads() {
    Expression doubled =
        Expressions.expression(Map.of("jsonata", "$map([payload], function($n) { $n * 2 })"));
    long sum =
        LongStream.range(0, 2000)
            .parallel()
            .map(n -> (Long) doubled.evaluate(Message.of(n), scope))
            .sum();
    assertThat(sum).isEqualTo(1999 * 2000);
  }

  @Test
  void wordsItsErrors() {
    assertThatThrownBy(() -> evaluate("payload.(", null))
        .isInstanceOf(OptionException.class)
        .hasMessageStartingWith("Not valid JSONata");
    assertThatThrownBy(() -> evaluate("payload * 2", "3"))
        .isInstanceOf(FlowException.class)
        .hasMessageContaining("$number()");
    assertThatThrownBy(() -> evaluate("($f := function($n) { 1 + $f($n) }; $f(1))", null))
        .hasMessageContaining("without end");
  }
}
