package dev.sluice.nodes.sql.cron.fetch;

import dev.sluice.api.rows.Batch;
import dev.sluice.api.rows.Column;
import dev.sluice.api.rows.RowSource;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Rows that have been read to their end, so that the connection is free for the next select. The
 * first wait in memory, and any others on disk.
 */
public final class Backlog implements RowSource {
  private static final long WEIGHT_IN_MEMORY = 2 << 20;

  private final List<Column> columns;
  private final Queue<Batch> inMemory = new ArrayDeque<>();
  private @Nullable RowSource onDisk;

  /** Keeps all rows in memory, for a caller that has limited their number. */
  public static RowSource inMemory(RowSource rows) {
    return new Backlog(rows, Backlog::inMemory);
  }

  Backlog(RowSource rows, UnaryOperator<RowSource> spool) {
    columns = rows.columns();
    long weight = 0;
    while (weight < WEIGHT_IN_MEMORY) {
      Batch batch = rows.next();
      if (batch == null) {
        return;
      }
      inMemory.add(batch);
      weight += batch.weight();
    }
    onDisk = spool.apply(rows);
  }

  @Override
  public List<Column> columns() {
    return columns;
  }

  @Override
  public @Nullable Batch next() {
    Batch batch = inMemory.poll();
    return batch == null && onDisk != null ? onDisk.next() : batch;
  }

  @Override
  public void close() {
    if (onDisk != null) {
      onDisk.close();
    }
  }
}
