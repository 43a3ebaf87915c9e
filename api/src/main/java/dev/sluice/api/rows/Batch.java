package dev.sluice.api.rows;

import java.util.AbstractList;
import java.util.AbstractMap;
import java.util.Arrays;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/** A few rows from one source, each with its place there. A row holds one value a column. */
public final class Batch {
  private final @Nullable String source;
  private final Object[][] rows;
  private final @Nullable Utf8Cells cells;
  private final int width;
  private final long[] lines;
  private final int size;
  private final long weight;

  private Batch(Builder builder) {
    source = builder.source;
    rows = builder.rows;
    cells = builder.cells;
    width = cells == null ? 0 : cells.size() / builder.size;
    lines = builder.lines;
    size = builder.size;
    weight = builder.weight;
  }

  public int size() {
    return size;
  }

  public Object[] row(int index) {
    if (cells != null && rows[index] == null) {
      rows[index] = cells.decode(index * width, width);
    }
    return rows[index];
  }

  /**
   * The text of all rows, one row after the other, if they came that way. {@link #row} decodes it
   * on demand, and a change to such a row does not show here.
   */
  public @Nullable Utf8Cells cells() {
    return cells;
  }

  /** The file as users read its name, or null if the rows come from no file. */
  public @Nullable String source() {
    return source;
  }

  /** The line on which a row starts in its file, or else its number, from 1. */
  public long line(int index) {
    return lines[index];
  }

  /** Names a row in an error: {@code orders.csv:1042} or {@code row 1041}. */
  public String place(int index) {
    return place(source, lines[index]);
  }

  /** Names a row by its {@link #source} and {@link #line}. */
  public static String place(@Nullable String source, long line) {
    return source == null ? "row " + line : source + ":" + line;
  }

  /** About how many bytes of memory the rows take. */
  public long weight() {
    return weight;
  }

  /**
   * Collects one batch. It is full by count or by size, so wide rows take no more memory than
   * narrow ones.
   */
  public static final class Builder {
    private static final int FULL_ROWS = 1024;
    private static final long FULL_WEIGHT = 1 << 20;
    private static final long CELL_WEIGHT = 40;

    /** After this many rows of text, the room for the rest is guessed. */
    private static final int SAMPLE_ROWS = 32;

    private static final double HEADROOM = 1.125;

    private final @Nullable String source;
    private Object[][] rows = new Object[16][];
    private @Nullable Utf8Cells cells;
    private long[] lines = new long[16];
    private int size;
    private long weight;

    public Builder(@Nullable String source) {
      this.source = source;
    }

    /** Takes the row over. A full builder still accepts rows. */
    public void add(Object[] row, long line) {
      addLine(line);
      rows[size - 1] = row;
      for (Object cell : row) {
        weight += weigh(cell);
      }
    }

    /** Copies a row of text without decoding it. A batch takes all its rows this way, or none. */
    public void add(Utf8Cells row, long line) {
      if (cells == null) {
        cells = new Utf8Cells();
      } else if (size == SAMPLE_ROWS) {
        cells.expect(HEADROOM * Math.min(FULL_ROWS / SAMPLE_ROWS, (double) FULL_WEIGHT / weight));
      }
      cells.append(row);
      addLine(line);
      weight += CELL_WEIGHT * row.size() + row.span();
    }

    private void addLine(long line) {
      if (size == rows.length) {
        rows = Arrays.copyOf(rows, size * 8);
        lines = Arrays.copyOf(lines, size * 8);
      }
      lines[size++] = line;
    }

    private static long weigh(@Nullable Object value) {
      if (value instanceof String text) {
        return CELL_WEIGHT + text.length();
      }
      if (value instanceof byte[] bytes) {
        return CELL_WEIGHT + bytes.length;
      }
      // Tests against classes are far cheaper than tests against interfaces that fail.
      if (value instanceof AbstractMap<?, ?> object) {
        return 2 * weighAll(object.values());
      }
      return value instanceof AbstractList<?> array ? weighAll(array) : CELL_WEIGHT;
    }

    private static long weighAll(Collection<?> values) {
      long total = CELL_WEIGHT;
      for (Object value : values) {
        total += weigh(value);
      }
      return total;
    }

    public boolean isFull() {
      return size >= FULL_ROWS || weight >= FULL_WEIGHT;
    }

    /** The batch, or null if no row was added. */
    public @Nullable Batch build() {
      return size == 0 ? null : new Batch(this);
    }
  }
}
