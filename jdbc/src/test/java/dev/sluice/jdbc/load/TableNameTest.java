package dev.sluice.jdbc.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.jdbc.load.TableName.Part;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TableNameTest {
  @Test
  void dotsPartANameOutsideQuotes() {
    assertThat(TableName.parse(" sales.Order Lines ").parts())
        .containsExactly(new Part("sales", false), new Part("Order Lines", false));
    assertThat(TableName.parse("[a b].`c``d`.\"e.\"\"f\"").parts())
        .containsExactly(new Part("a b", true), new Part("c`d", true), new Part("e.\"f", true));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "a.", ".a", "a..b", "\"a", "\"a\"b", "a.b.c.d"})
  void anythingElseIsRefused(String text) {
    assertThatThrownBy(() -> TableName.parse(text)).hasMessageContaining("is not a table's name");
  }
}
