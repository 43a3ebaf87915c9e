package dev.sluice.nodes.sql.cron;

import dev.sluice.api.Scope;
import dev.sluice.api.rows.Batch;
import dev.sluice.api.rows.Column;
import dev.sluice.api.rows.ObjectRows;
import dev.sluice.api.rows.RowSource;
import dev.sluice.api.rows.Rows;
import dev.sluice.api.rows.StreamedText;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** Cuts a result into one payload for each root. Its methods block. */
final class Roots {
  private static final int MOST_AT_ONCE = 512;

  /** The text of a root stays in memory up to this length, and beyond it goes to disk. */
  private static final int LONGEST_STRING = 1 << 20;

  private final Rows rows;
  private final Scope scope;
  private @Nullable Batch batch;
  private int index;

  /** The payloads of some roots, and whether they are the last. */
  record Chunk(List<Object> payloads, boolean isLast) {}

  Roots(Rows rows, Scope scope) {
    this.rows = rows;
    this.scope = scope;
  }

  /** Takes roots until they reach into the next batch, which bounds their size. */
  Chunk next() {
    List<Object> payloads = new ArrayList<>();
    List<Column> columns = rows.columns();
    Batch first = peek();
    while (first != null && peek() == first && payloads.size() < MOST_AT_ONCE) {
      payloads.add(
          rows.isText()
              ? text(first.line(index))
              : ObjectRows.toObject(columns, first.row(index++)));
    }
    return new Chunk(payloads, peek() == null);
  }

  /** The batch that holds the next row, or null at the end. */
  private @Nullable Batch peek() {
    if (batch == null || index == batch.size()) {
      batch = rows.next();
      index = 0;
    }
    return batch;
  }

  private @Nullable String nextLineOf(long root) {
    Batch from = peek();
    return from == null || from.line(index) != root ? null : (String) from.row(index++)[0];
  }

  private Object text(long root) {
    StringBuilder text = new StringBuilder();
    for (String line = nextLineOf(root); line != null; line = nextLineOf(root)) {
      if (text.append(line).length() > LONGEST_STRING) {
        Rows large = scope.rows(new LargeText(root, text.toString()));
        large.spool();
        return large;
      }
    }
    return text.toString();
  }

  /** The text of one root, of which the start has been read already. */
  private final class LargeText implements RowSource {
    private final long root;
    private final Queue<String> start;

    LargeText(long root, String start) {
      this.root = root;
      this.start = new ArrayDeque<>(List.of(start.split("(?<=\n)", 0)));
    }

    @Override
    public List<Column> columns() {
      return StreamedText.COLUMNS;
    }

    @Override
    public boolean isText() {
      return true;
    }

    @Override
    public boolean isProduced() {
      return false;
    }

    @Override
    public @Nullable Batch next() {
      Batch.Builder pieces = new Batch.Builder(null);
      String line;
      while (!pieces.isFull()
          && (line = start.isEmpty() ? nextLineOf(root) : start.poll()) != null) {
        pieces.add(new Object[] {line}, root);
      }
      return pieces.build();
    }

    @Override
    public void close() {}
  }
}
