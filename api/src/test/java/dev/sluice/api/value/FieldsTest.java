package dev.sluice.api.value;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class FieldsTest {
  @Property(seed = "1", tries = 200)
  void actsAsAnOrderedMapOfAnySize(
      @ForAll long seed, @ForAll @IntRange(min = 1, max = 80) int keys) {
    Random random = new Random(seed);
    Map<String, Object> expected = new LinkedHashMap<>();
    Map<String, Object> fields = new Fields();
    for (long step = 0; step < 150; step++) {
      String key = "k" + random.nextInt(keys);
      Long value = step % 7 == 0 ? null : step;
      switch (random.nextInt(10)) {
        case 0 -> assertThat(fields.remove(key)).isEqualTo(expected.remove(key));
        case 1 ->
            assertThat(fields.keySet().removeIf(key::equals))
                .isEqualTo(expected.keySet().removeIf(key::equals));
        case 2 -> fields = Values.copyObject(random.nextBoolean() ? fields : expected);
        case 3 -> {
          fields.replaceAll((name, old) -> old == null ? value : old);
          expected.replaceAll((name, old) -> old == null ? value : old);
        }
        default -> assertThat(fields.put(key, value)).isEqualTo(expected.put(key, value));
      }
      assertThat(fields.containsKey(key)).isEqualTo(expected.containsKey(key));
      assertThat(fields.get(key)).isEqualTo(expected.get(key));
      assertThat(List.copyOf(fields.entrySet())).isEqualTo(List.copyOf(expected.entrySet()));
    }
    assertThat(fields).isEqualTo(expected).hasSameHashCodeAs(expected);
  }

  @Test
  void aCopySharesNothingThatCanChange() {
    Map<String, Object> inner = new Fields(Map.of("n", 1L));
    Map<String, Object> original = new Fields(Map.of("inner", inner));
    Map<String, Object> copy = Values.copyObject(original);
    inner.put("n", 2L);
    original.put("more", true);
    assertThat(copy).isEqualTo(Map.of("inner", Map.of("n", 1L)));
  }
}
