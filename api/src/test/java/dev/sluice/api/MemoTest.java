package dev.sluice.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class MemoTest {
  private final List<String> made = new ArrayList<>();

  @Test
  void aResultIsMadeOnceUntilTheMemoOverflows() {
    Memo<String, Integer> lengths = new Memo<>(2);

    for (String word : List.of("a", "bb", "a", "bb", "ccc", "ccc", "a")) {
      assertThat(lengths.get(word, this::measure)).isEqualTo(word.length());
    }

    assertThat(made).containsExactly("a", "bb", "ccc", "a");
  }

  private int measure(String word) {
    made.add(word);
    return word.length();
  }
}
