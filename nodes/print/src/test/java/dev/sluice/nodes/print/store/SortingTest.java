package dev.sluice.nodes.print.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SortingTest {
  @Property(seed = "1")
  void keysOrderNumbersByValueInBothDirections(
      @ForAll BigDecimal first, @ForAll BigDecimal second, @ForAll byte shift) {
    BigDecimal shifted = second.movePointLeft(shift % 5);

    assertThat(compare(new SortKey().add(first), new SortKey().add(shifted)))
        .isEqualTo(first.compareTo(shifted));
    assertThat(compare(new SortKey().addDescending(first), new SortKey().addDescending(shifted)))
        .isEqualTo(shifted.compareTo(first));
  }

  @Property(seed = "2")
  void aLaterFieldOnlyBreaksTies(
      @ForAll("words") String first,
      @ForAll("words") String second,
      @ForAll long one,
      @ForAll long other) {
    int order = compare(new SortKey().addDescending(first), new SortKey().addDescending(second));

    assertThat(order == 0).isEqualTo(first.equals(second));
    assertThat(
            compare(
                new SortKey().addDescending(first).add(one),
                new SortKey().addDescending(second).add(other)))
        .isEqualTo(order == 0 ? Long.compare(one, other) : order);
  }

  @Provide
  Arbitrary<String> words() {
    return Arbitraries.strings().withChars("aAä07-\0").ofMaxLength(2);
  }

  private static int compare(SortKey first, SortKey second) {
    return Integer.signum(Arrays.compareUnsigned(first.toBytes(), second.toBytes()));
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 1000, Long.MAX_VALUE})
  void theSorterIsStableWithAnyMemory(long memory, @TempDir Path folder) {
    Random random = new Random(3);
    List<List<Long>> entries =
        LongStream.range(0, 200).mapToObj(number -> List.of(random.nextLong(20), number)).toList();
    List<Object> sorted = new ArrayList<>();
    try (Sorter sorter = new Sorter(folder, memory)) {
      entries.forEach(entry -> sorter.add(new SortKey().add(entry.get(0)).toBytes(), entry));
      sorter.forEach(sorted::add);
    }

    assertThat(sorted)
        .isEqualTo(entries.stream().sorted(Comparator.comparing(entry -> entry.get(0))).toList());
    assertThat(folder).isEmptyDirectory();
  }
}
