package dev.sluice.server.comms;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.List;
import org.junit.jupiter.api.Test;

class EditorValueTest {
  @Test
  void aNumberThatABrowserWouldRoundIsSentAsItsDigits() {
    String marked = "{\"__enc__\":true,\"type\":\"number\",\"data\":\"%s\"}";
    String rate = "0.12345678901234567891";

    assertThat(EditorValue.of(9007199254740993L))
        .isEqualTo(new EditorValue(marked.formatted("9007199254740993"), "number"));
    assertThat(EditorValue.of(List.of(7L, new BigDecimal(rate))))
        .isEqualTo(new EditorValue("[7," + marked.formatted(rate) + "]", "array[2]"));
  }
}
