package dev.sluice.api.rows;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.api.FlowException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class ReadAheadTest {
  @Test
  void aFailureArrivesAfterTheBatchesBeforeIt() {
    try (ReadAhead rows = new ReadAhead(new Counter(50, true))) {
      for (long line = 1; line <= 50; line++) {
        assertThat(rows.next().line(0)).isEqualTo(line);
      }
      assertThatThrownBy(rows::next).hasMessage("Broken.");
    }
  }

  @Test
  void oneBatchCostsNoThread() {
    Counter source = new Counter(1, false);
    try (ReadAhead rows = new ReadAhead(source)) {
      assertThat(rows.next()).isNotNull();
      assertThat(rows.next()).isNull();
    }
    assertThat(source.threads).containsExactly(Thread.currentThread());
  }

  @Test
  void closingStopsAnEndlessSource() {
    Counter source = new Counter(Long.MAX_VALUE, false);
    try (ReadAhead rows = new ReadAhead(source)) {
      for (int i = 0; i < 10; i++) {
        assertThat(rows.next()).isNotNull();
      }
    }
    assertThat(source.threads).hasSize(2);
    assertThat(source.closedAt).isBetween(10L, 15L);
  }

  private static final class Counter implements RowSource {
    final Set<Thread> threads = new HashSet<>();
    long closedAt;
    private final long batches;
    private final boolean breaks;
    private long line;

    Counter(long batches, boolean breaks) {
      this.batches = batches;
      this.breaks = breaks;
    }

    @Override
    public List<Column> columns() {
      return List.of();
    }

    @Override
    public Batch next() {
      threads.add(Thread.currentThread());
      Batch.Builder batch = new Batch.Builder(null);
      if (line < batches) {
        batch.add(new Object[0], ++line);
      } else if (breaks) {
        throw new FlowException("Broken.");
      }
      return batch.build();
    }

    @Override
    public void close() {
      closedAt = line;
    }
  }
}
