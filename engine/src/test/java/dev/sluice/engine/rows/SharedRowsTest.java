package dev.sluice.engine.rows;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.api.FlowException;
import dev.sluice.api.rows.Batch;
import dev.sluice.api.rows.Column;
import dev.sluice.api.rows.ColumnType;
import dev.sluice.api.rows.RowSource;
import dev.sluice.api.rows.Rows;
import dev.sluice.api.value.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.LongStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SharedRowsTest {
  private static final List<Column> COLUMNS = List.of(new Column("n", ColumnType.ANY));

  @TempDir Path folder;

  /** Counts from 1, in batches of a size, with some ballast in each row's place. */
  private static final class Counter implements RowSource {
    private final long last;
    private final int batchSize;
    private long next = 1;
    int closes;

    Counter(long last, int batchSize) {
      this.last = last;
      this.batchSize = batchSize;
    }

    @Override
    public List<Column> columns() {
      return COLUMNS;
    }

    @Override
    public Batch next() {
      Batch.Builder batch = new Batch.Builder("count.csv");
      for (int i = 0; i < batchSize && next <= Math.abs(last); i++, next++) {
        batch.add(new Object[] {next}, next + 1);
      }
      if (last < 0 && next > -last) {
        throw new FlowException("torn");
      }
      return batch.build();
    }

    @Override
    public void close() {
      closes++;
    }
  }

  private record Owner(Path spoolFolder) implements RowsOwner {
    @Override
    public void opened(SharedRows rows) {}

    @Override
    public void closed(SharedRows rows) {}

    @Override
    public void produced(long rows, RowSource source) {}

    @Override
    public FlowException blame(RuntimeException error) {
      return new FlowException("blamed: " + error.getMessage());
    }
  }

  private static boolean readBatch(Rows rows, List<Object> into) {
    Batch batch = rows.next();
    for (int i = 0; batch != null && i < batch.size(); i++) {
      into.add(batch.row(i)[0]);
    }
    return batch != null;
  }

  private static List<Object> readAll(Rows rows, List<Object> into) {
    boolean more = true;
    while (more) {
      more = readBatch(rows, into);
    }
    return into;
  }

  @Property(seed = "1")
  void everyReaderSeesEveryRowOnceWhateverTheOthersDo(@ForAll long seed) {
    Random random = new Random(seed);
    Counter source = new Counter(200, 1 + random.nextInt(9));
    List<Rows> readers =
        new ArrayList<>(List.of(SharedRows.of(source, new Owner(Path.of("unused")))));
    List<List<Object>> seen = new ArrayList<>(List.of(new ArrayList<>()));
    for (int step = 0; step < 20; step++) {
      int who = random.nextInt(readers.size());
      switch (random.nextInt(12)) {
        case 0, 1 -> {
          readers.add(readers.get(who).fork());
          seen.add(new ArrayList<>(seen.get(who)));
        }
        case 2 -> readers.get(who).spool();
        case 3 ->
            assertThat(readers.get(who).peek(1))
                .containsExactly(Map.of("n", seen.get(who).size() + 1L));
        default -> readBatch(readers.get(who), seen.get(who));
      }
    }
    List<Long> all = LongStream.rangeClosed(1, 200).boxed().toList();
    for (int who = 0; who < readers.size(); who++) {
      assertThat(readAll(readers.get(who), seen.get(who))).isEqualTo(all);
    }
    assertThat(source.closes).isOne();
  }

  @Test
  void spoolsBeyondMemoryWithoutLeavingAFile() throws IOException {
    Counter source = new Counter(400_000, 1000);
    Rows rows = SharedRows.of(source, new Owner(folder.resolve("spool")));
    rows.spool();
    assertThat(source.closes).isOne();
    assertThat(rows.next().place(4)).isEqualTo("count.csv:6");
    assertThat(readAll(rows, new ArrayList<>())).hasSize(399_000).endsWith(400_000L);
    assertThat(folder.resolve("spool")).isEmptyDirectory();
  }

  @Test
  void aFailedSourceFailsEveryReader() {
    Rows rows = SharedRows.of(new Counter(-25, 10), new Owner(folder));
    Rows fork = rows.fork();
    assertThatThrownBy(() -> readAll(rows, new ArrayList<>())).hasMessage("blamed: torn");
    assertThatThrownBy(() -> readAll(fork, new ArrayList<>())).hasMessage("blamed: torn");
  }

  @Test
  void offersItsOriginOnlyWhileUntouched() {
    Rows rows = SharedRows.of(new Counter(5, 2), new Owner(folder));
    assertThat(rows.origin(Counter.class)).isPresent();
    assertThat(rows.toList()).hasSize(5);
    assertThat(rows.origin(Counter.class)).isEmpty();
    assertThat(readAll(rows, new ArrayList<>())).hasSize(5);
    assertThatThrownBy(rows::toList).hasMessageContaining("already been read");
  }

  @Provide
  Arbitrary<Object> values() {
    LocalDateTime stamp = LocalDateTime.of(2027, 3, 28, 2, 30, 0, 123_456_789);
    Arbitrary<Object> simple =
        Arbitraries.<Object>oneOf(
            Arbitraries.strings().ofMaxLength(20),
            Arbitraries.longs(),
            Arbitraries.doubles(),
            Arbitraries.bigDecimals().ofScale(7),
            Arbitraries.of(
                true,
                false,
                Double.NaN,
                "\ud83c",
                "🎁",
                stamp,
                stamp.toLocalTime(),
                LocalDate.MIN,
                stamp.atOffset(ZoneOffset.ofHours(-3))),
            Arbitraries.bytes().array(byte[].class).ofMaxSize(5));
    return Arbitraries.<Object>oneOf(
            simple,
            simple.list().ofMaxSize(3),
            Arbitraries.maps(Arbitraries.of("a", "b"), simple).ofMaxSize(2))
        .injectNull(0.1);
  }

  @Property(seed = "2")
  void theSpoolKeepsValuesExactly(@ForAll("values") Object first, @ForAll("values") Object second) {
    Batch.Builder batch = new Batch.Builder(null);
    batch.add(new Object[] {first, second}, 7);
    Batch decoded = BatchCodec.decode(new BatchCodec().encode(batch.build()));
    assertThat(Json.write(Arrays.asList(decoded.row(0))))
        .isEqualTo(Json.write(Arrays.asList(first, second)));
    assertThat(decoded.row(0))
        .usingRecursiveComparison()
        .withEqualsForType(Double::equals, Double.class)
        .isEqualTo(new Object[] {first, second});
    assertThat(decoded.place(0)).isEqualTo("row 7");
  }
}
