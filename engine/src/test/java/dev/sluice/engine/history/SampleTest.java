package dev.sluice.engine.history;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.api.value.Json;
import dev.sluice.engine.secrets.Secrets;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class SampleTest {
  private static final String SECRET = "Q7Z9XK4W2J";
  private static final Secrets SECRETS = new Secrets(List.of(SECRET));

  @Property(seed = "7", tries = 300)
  void noCutLeavesAPartOfASecret(
      @ForAll @IntRange(max = 400) int before, @ForAll @IntRange(min = 1, max = 2000) int times) {
    String text = "a".repeat(before) + SECRET.repeat(times);

    assertThat(Json.write(Sample.of(Map.of(text, List.of(text)), SECRETS))).doesNotContain("Q");
  }

  @Property(seed = "7", tries = 50)
  void itsSizeIsBoundedWhateverTheShape(
      @ForAll @IntRange(min = 1, max = 500) int width,
      @ForAll @IntRange(min = 1, max = 30) int depth) {
    Object value = "x".repeat(10_000);
    for (int level = 0; level < depth; level++) {
      Map<String, Object> object = new LinkedHashMap<>();
      for (int field = 0; field < width; field++) {
        object.put("field" + field, value);
      }
      value = level % 2 == 0 ? object : Collections.nCopies(width, value);
    }

    assertThat(Json.write(Sample.of(value, SECRETS))).hasSizeLessThan(16_000);
  }

  @Test
  void aValueThatHoldsItselfEnds() {
    Map<String, Object> loop = new LinkedHashMap<>(Map.of("accessToken", 12345L));
    loop.put("self", loop);

    assertThat(Json.write(Sample.of(loop, SECRETS)))
        .startsWith("{\"accessToken\":\"***\",\"self\":{")
        .contains("…");
  }
}
