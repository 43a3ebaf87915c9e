package dev.sluice.api.rows;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Cells of text as stretches of one array of valid UTF-8, in ascending order. They let a file reach
 * a database without an object for each value.
 */
public final class Utf8Cells {
  private byte[] bytes = {};

  /** A start and an end for each cell. A null ends before it starts. */
  private int[] bounds = new int[32];

  private int size;

  /** How much of the array has been filled by {@link #append}. */
  private int used;

  /** The live array. */
  public byte[] bytes() {
    return bytes;
  }

  public int size() {
    return size;
  }

  public int start(int cell) {
    return bounds[2 * cell];
  }

  /** The end of a cell that is not null. */
  public int end(int cell) {
    return bounds[2 * cell + 1];
  }

  public boolean isNull(int cell) {
    return end(cell) < start(cell);
  }

  public @Nullable String text(int cell) {
    int length = end(cell) - start(cell);
    return length < 0 ? null : new String(bytes, start(cell), length, StandardCharsets.UTF_8);
  }

  /** The text of some cells in a row. */
  public Object[] decode(int first, int count) {
    Object[] row = new Object[count];
    for (int i = 0; i < count; i++) {
      row[i] = text(first + i);
    }
    return row;
  }

  /** Forgets all cells. Those added from now on lie in this array, which is not copied. */
  public void restartIn(byte[] array) {
    bytes = array;
    size = 0;
  }

  public void add(int start, int end) {
    if (2 * size == bounds.length) {
      bounds = Arrays.copyOf(bounds, 2 * bounds.length);
    }
    bounds[2 * size] = start;
    bounds[2 * size + 1] = end;
    size++;
  }

  public void addNull(int position) {
    add(position, position - 1);
  }

  /** Moves a cell's end towards its start. */
  public void shorten(int cell, int end) {
    bounds[2 * cell + 1] = end;
  }

  /** Drops all cells but these, which are given in ascending order. */
  public void retain(int[] cells) {
    for (int i = 0; i < cells.length; i++) {
      System.arraycopy(bounds, 2 * cells[i], bounds, 2 * i, 2);
    }
    size = cells.length;
  }

  /** The bytes from the first cell to the last, with whatever lies between them. */
  public int span() {
    return size == 0 ? 0 : Math.max(start(size - 1), end(size - 1)) - start(0);
  }

  /** Copies other cells to the end of these. */
  void append(Utf8Cells more) {
    int length = more.span();
    if (bytes.length - used < length) {
      bytes = Arrays.copyOf(bytes, used + Math.max(length, used));
    }
    int count = 2 * more.size;
    int filled = 2 * size;
    if (bounds.length - filled < count) {
      bounds = Arrays.copyOf(bounds, filled + Math.max(count, filled));
    }
    System.arraycopy(more.bytes, more.start(0), bytes, used, length);
    int shift = used - more.start(0);
    for (int i = 0; i < count; i++) {
      bounds[filled + i] = more.bounds[i] + shift;
    }
    used += length;
    size += more.size;
  }

  /** Makes room for this many times the cells so far, which spares growing step by step. */
  void expect(double times) {
    bytes = Arrays.copyOf(bytes, Math.max(bytes.length, (int) (used * times)));
    bounds = Arrays.copyOf(bounds, Math.max(bounds.length, 2 * (int) (size * times)));
  }
}
