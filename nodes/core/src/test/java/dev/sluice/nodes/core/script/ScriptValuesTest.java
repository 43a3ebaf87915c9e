package dev.sluice.nodes.core.script;

import static dev.sluice.testing.flows.TestProject.yaml;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.api.value.Fields;
import dev.sluice.api.value.Json;
import dev.sluice.api.value.Values;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.assertj.core.api.InstanceOfAssertFactories;
import org.junit.jupiter.api.Test;

class ScriptValuesTest extends ScriptFixture {
  private static final String READ_EVERYTHING = "JSON.stringify(msg.payload);";

  @Test
  void whatAScriptOnlyReadsOrCopiesKeepsItsTypeAndDigits() {
    Random random = new Random(3);
    List<Object> values = randomList(random, 300, 3);
    Object result =
        project.runOn(
            Values.copy(values),
            function(READ_EVERYTHING + "return msg;"),
            function(READ_EVERYTHING + "node.send(msg);"),
            function("return RED.util.cloneMessage(msg);"));
    assertThat(result).isEqualTo(values);
  }

  @Test
  void aCopyOfAnObjectKeepsTheTypesAndDigitsOfItsValues() {
    Random random = new Random(4);
    List<Map<String, Object>> rows =
        Stream.generate(() -> randomObject(random, 1)).limit(300).toList();
    Object result =
        project.runOn(
            Values.copy(rows),
            giving("msg.payload.map((row) => ({...row, extra: 1}))"),
            giving("RED.util.cloneMessage(msg).payload.map(({extra, ...rest}) => rest)"),
            giving("msg.payload.map((row) => Object.assign({}, row))"));
    assertThat(result).isEqualTo(rows);
  }

  @Test
  void exactValuesAtTheTopOfAMessagePassThroughAScript() {
    for (Object value :
        List.of(new BigDecimal("2.50"), OffsetDateTime.parse("2024-02-29T10:00+01:00"), 2.0)) {
      assertThat(project.runOn(value, function("return msg;"), giving("({...msg})")))
          .asInstanceOf(InstanceOfAssertFactories.MAP)
          .containsEntry("payload", value);
    }
  }

  @Test
  void aRowThatIsMergedIntoAnotherKeepsItsTypes() {
    Map<String, Object> old = Map.of("id", Long.MAX_VALUE, "price", new BigDecimal("2.50"));
    Map<String, Object> update = Map.of("id", Long.MIN_VALUE, "price", new BigDecimal("3.00"));
    String merge = "Object.assign(msg.payload[0], msg.payload[1])";
    for (String code : List.of(merge, "RED.util.cloneMessage(" + merge + ")")) {
      assertThat(project.runOn(Values.copy(List.of(old, update)), giving(code))).isEqualTo(update);
    }
  }

  @Test
  void aCopyShowsNothingMoreAndTakesNewValues() {
    Map<String, Object> row = new Fields();
    row.put("price", new BigDecimal("2.50"));
    row.put("day", LocalDate.of(2024, 2, 29));
    assertThat(project.runOn(Values.copy(row), giving("({...msg.payload, price: 3})")))
        .isEqualTo(Map.of("price", 3L, "day", LocalDate.of(2024, 2, 29)));
    assertThat(project.runOn(row, giving("util.inspect({...msg.payload})")))
        .isEqualTo("{ price: 2.5, day: '2024-02-29' }");
  }

  private static List<Object> randomList(Random random, int size, int depth) {
    return Stream.generate(() -> randomValue(random, depth))
        .limit(size)
        .collect(Collectors.toCollection(ArrayList::new));
  }

  private static Object randomValue(Random random, int depth) {
    return switch (random.nextInt(depth == 0 ? 8 : 10)) {
      case 0 -> random.nextLong() >> random.nextInt(Long.SIZE);
      case 1 -> random.nextGaussian();
      case 2 ->
          BigDecimal.valueOf(random.nextLong() >> random.nextInt(Long.SIZE), random.nextInt(6));
      case 3 -> LocalDate.ofEpochDay(random.nextInt(30_000));
      case 4 -> OffsetDateTime.parse("2024-03-31T02:30:00+05:45").plusNanos(random.nextLong() >> 8);
      case 5 -> Character.toString(random.nextInt(0x1F700));
      case 6 -> random.nextBoolean();
      case 7 -> null;
      case 8 -> randomList(random, random.nextInt(5), depth - 1);
      default -> randomObject(random, depth - 1);
    };
  }

  private static Map<String, Object> randomObject(Random random, int depth) {
    Map<String, Object> object = new Fields();
    for (Object value : randomList(random, random.nextInt(5), depth)) {
      object.put("k" + random.nextInt(20), value);
    }
    return object;
  }

  @Test
  void aValueThatJavaScriptCannotHoldIsText() {
    List<Object> values =
        List.of(
            Long.MAX_VALUE,
            new BigDecimal("0.12345678901234567890"),
            new BigDecimal("2.50"),
            LocalDate.of(2024, 2, 29));
    assertThat(project.runOn(values, giving("JSON.stringify(msg.payload)")))
        .isEqualTo("[\"9223372036854775807\",\"0.12345678901234567890\",2.5,\"2024-02-29\"]");
  }

  @Test
  void aScriptsOwnKindsOfValueReachTheNextScript() {
    Object result =
        project.run(
            giving(
                "{map: new Map([[1, 2]]), big: 2n ** 70n, pattern: /b/, point: new (class { x = 3; twice() { return 2 * this.x; } })()}"),
            "change: {rules: [{t: set, p: copy, pt: msg, to: payload, tot: msg, dc: true}]}",
            giving(
                "[msg.copy.map.get(1), typeof msg.copy.big, msg.copy.pattern.test('b'), msg.copy.point.twice()]"));
    assertThat(result).isEqualTo(yaml("[2, bigint, true, 6]"));
  }

  @Test
  void otherNodesWriteItsValuesAsJsonStringifyWould() {
    String value =
        "{own: {toJSON: () => [1]}, skipped() {}, gone: undefined, list: [NaN, , 0.5], url: new URL('http://a/b')}";
    Object expected = project.run(giving("JSON.stringify(" + value + ")"));
    assertThat(Json.write(project.run(giving(value), "json: {action: str}", "json: {action: obj}")))
        .isEqualTo(expected);
  }

  @Test
  void aMessageThatContainsItselfCanBeCopiedAndSent() {
    Object result =
        project.run(
            function("msg.payload = {}; msg.payload.self = msg.payload; node.send(msg);"),
            giving("msg.payload.self === msg.payload"));
    assertThat(result).isEqualTo(true);
  }

  @Test
  void rowsAreAnArray() {
    Object result =
        project.runOn(
            yaml("[{n: 1}, {n: 2}, {n: 3}]"),
            "filter: {condition: '{{ GREATERTHAN(item.n, 1) }}'}",
            giving("msg.payload.map((row) => row.n)"));
    assertThat(result).isEqualTo(List.of(2L, 3L));
  }

  @Test
  void bytesAreABuffer() {
    assertThat(project.runOn(new byte[] {1, 2, 3}, giving("msg.payload.subarray(1).reverse()")))
        .isEqualTo(new byte[] {3, 2});
  }
}
