package dev.sluice.expressions.nodered;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.api.value.Json;
import dev.sluice.api.value.Undefined;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class JsJsonTest {
  @Test
  void numbersAreSpelledAsInJavaScript() {
    List<Object> numbers =
        List.of(
            2.0,
            0.1 + 0.2,
            1e21,
            1.5e-7,
            0.00025,
            12345678.5,
            Double.NaN,
            Long.MIN_VALUE,
            new BigDecimal("2.50"),
            new BigDecimal("0.0000001"),
            new BigDecimal("-19.99"),
            new BigDecimal("1E+3"));
    assertThat(JsJson.stringify(numbers))
        .isEqualTo(
            "[2,0.30000000000000004,1e+21,1.5e-7,0.00025,12345678.5,null,-9223372036854775808,2.5,1e-7,-19.99,1000]");
  }

  @Test
  void onlyWhatMustBeIsEscaped() {
    assertThat(JsJson.stringify("é\"\\\n\u0001😀\ud83d/"))
        .isEqualTo("\"é\\\"\\\\\\n\\u0001😀\\ud83d/\"");
  }

  @Test
  void indexesComeFirstAndUndefinedIsLeftOut() {
    assertThat(JsJson.stringify(Json.parse("{\"b\":[],\"2\":{},\"1\":[true]}"), 1))
        .isEqualTo("{\n \"1\": [\n  true\n ],\n \"2\": {},\n \"b\": []\n}");
    assertThat(JsJson.stringify(List.of(Map.of("a", Undefined.VALUE), Undefined.VALUE)))
        .isEqualTo("[{},null]");
  }

  @Property(seed = "1", tries = 300)
  void anyTextsAreReadBack(@ForAll List<String> texts) {
    assertThat(Json.parse(new String(JsJson.toBytes(texts), StandardCharsets.UTF_8)))
        .isEqualTo(texts);
  }

  @Property(seed = "1", tries = 300)
  void anyDoubleIsReadBack(@ForAll long bits) {
    double number = Double.longBitsToDouble(bits);
    assertThat(Double.valueOf(JsNumbers.toText(number))).isEqualTo(Double.valueOf(number + 0.0));
  }
}
