package dev.sluice.expressions;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.api.FlowException;
import dev.sluice.api.Message;
import dev.sluice.api.option.Expression;
import dev.sluice.api.option.OptionException;
import dev.sluice.api.value.Json;
import dev.sluice.api.value.Undefined;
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
      (payload ~> |$|{}, ["ids", "price", "big", "name"]|) => {"none":null}
      $clone({"a": [payload.none], "b": payload.none}) => {"a":[null],"b":null}
      $param.limit & $env("REGION")          => "10north"
      $now()                                 => "2027-03-27T10:15:30.000Z"
      payload.missing                        => null
      [$count(payload.none), $count(payload.missing), $count(payload.ids)] => [1,0,2]
      $map([payload.none, 1, "a"], $string)  => ["null","1","a"]
      [("é😀xy").$substring(1, 2), $substring("😀ab", -1)] => ["😀x","b"]
      $encodeUrl("/a b?x=é+1#top")           => "/a%20b?x=%C3%A9+1#top"
      $decodeUrl("é+%20%2f%C3%A9")           => "é+ %2fé"
      $decodeUrlComponent("a+%2F")           => "a+/"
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
    assertThat(evaluate("$string(payload)", day)).isEqualTo("2027-05-01");
  }

  @Test
  void takesAnUndefinedFieldForAMissingOne() {
    assertThat(evaluate("[$exists(payload.a), payload.a & '!']", Map.of("a", Undefined.VALUE)))
        .isEqualTo(List.of(false, "!"));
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
