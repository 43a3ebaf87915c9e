package dev.sluice.expressions;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.api.value.Fields;
import dev.sluice.api.value.Undefined;
import java.math.BigDecimal;
import java.time.Clock;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FormulaTest {
  private static final List<Object> VALUES =
      Arrays.asList(
          0L,
          1L,
          -7L,
          3L,
          4_000_000_000L,
          (1L << 53) + 1,
          2.0,
          0.1,
          -2.5,
          -0.0,
          1e-9,
          1e300,
          Double.NaN,
          new BigDecimal("2.50"),
          new BigDecimal("3.00"),
          new BigDecimal("0.00"),
          new BigDecimal("1.2345678901234567890"),
          "",
          "a",
          "3",
          " Ab  a\uD83D\uDE00 ",
          -0.4,
          2.675,
          true,
          false,
          null,
          Undefined.VALUE,
          List.of(),
          List.of(1L),
          List.of(0.1, 7L, new BigDecimal("2.50")),
          List.of(1L, List.of(2L)),
          List.of(Map.of("x", 2L), Map.of("x", List.of(0.2, 3L))),
          List.of(Map.of("x", 2L), Map.of()),
          Map.of(),
          Map.of("x", 1L),
          LocalDate.of(2024, 2, 29));
  private static final List<String> OPERANDS =
      List.of(
          "a", "b", "a", "b", "a.x", "o.x", "o.y.z", "none", "$v", "$v.x", "0", "2", "7", "0.5",
          "1e3", "'a'", "\"\"", "true", "null");

  private static final JsonataProgram.Builtin LAST = given -> given.get(given.size() - 1);

  private final Random random = new Random(1);

  @Test
  void givesWhatTheLibraryGives() {
    int direct = 0;
    for (int i = 0; i < 9000; i++) {
      String source = expression(random.nextInt(4));
      Formula formula = FormulaParser.parse(source).orElseThrow();
      JsonataProgram program = JsonataProgram.compile(source);
      for (int j = 0; j < 8; j++) {
        Map<String, Object> input = objectOf("a", "b");
        input.put("o", objectOf("x", "y"));
        Map<String, Object> variables = objectOf("v");
        variables.put("last", LAST);
        Object result = formula.evaluate(input, variables);
        if (result != Formula.UNSURE) {
          direct++;
          JsonataProgram.Evaluation evaluation = program.begin(Clock.systemUTC());
          variables.forEach(evaluation::bind);
          assertThat(result)
              .as("%s on %s with %s", source, input, variables)
              .isEqualTo(evaluation.runInLibrary(input));
        }
      }
    }
    assertThat(direct).isGreaterThan(20_000);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "a[0]",
        "a.*",
        "$sum(a[0])",
        "$f(a).b",
        "$f(?, 1)",
        "$map(a, function($x) { $x })",
        "$",
        "$$.a",
        "a ?: b",
        "a ?? b",
        "a in b",
        "'a'.b",
        "(a; b)",
        "(a).b",
        "a{'k': b}",
        "{'k': 1, 'k': 2}",
        "{a: 1}",
        "a /* note */ + 1",
        "'a\\n'",
        "größe",
        "a.%",
        "[1..2]",
        "a ~> $f",
        "$x := 1"
      })
  void leavesTheRestOfTheLanguageAlone(String source) {
    assertThat(FormulaParser.parse(source)).isEmpty();
  }

  private String expression(int depth) {
    if (depth == 0) {
      return pick(OPERANDS);
    }
    String left = expression(random.nextInt(depth));
    String right = expression(depth - 1);
    return switch (random.nextInt(18)) {
      case 0 -> "(" + right + ")";
      case 1 -> "-" + pick(List.of("a", "b", "0", "2.5", "(" + right + ")"));
      case 2 -> left + " ? " + right;
      case 3 -> left + " ? " + right + " : " + expression(depth - 1);
      case 4 -> "{'k': " + left + ", \"j\": " + right + "}";
      case 5, 6 -> "$" + pickName(FormulaFunctions.OF_VALUES) + "(" + right + ")";
      case 7 -> "$" + pickName(FormulaFunctions.OF_VALUES) + "(" + left + ", " + right + ")";
      case 8 -> pick(List.of("$last", "$substring")) + "(" + left + ", 1, " + right + ")";
      case 9 -> "$" + pickName(FormulaFunctions.AGGREGATES) + "(" + right + ")";
      case 10 -> "$" + pickName(FormulaFunctions.AGGREGATES) + "([" + left + ", " + right + "])";
      default -> left + " " + pick(List.of(FormulaOperator.values())).symbol + " " + right;
    };
  }

  private Map<String, Object> objectOf(String... keys) {
    Map<String, Object> object = new Fields();
    for (String key : keys) {
      object.put(key, pick(VALUES));
    }
    return object;
  }

  private String pickName(Map<String, ?> functions) {
    return pick(functions.keySet().stream().sorted().toList());
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
