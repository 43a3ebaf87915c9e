package dev.sluice.formats.csv;

import dev.sluice.api.value.Values;
import dev.sluice.formats.spi.BadRows;
import dev.sluice.formats.spi.RowReader;
import java.io.IOException;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The rows below the header, without the empty ones. */
final class CsvRows implements RowReader {
  private final CsvLayout layout;
  private final BadRows badRows;
  private final CsvParser parser;
  private final int width;

  /** The cells that have a column. */
  private final int[] named;

  private boolean atHeader;

  CsvRows(CsvLayout layout, BadRows badRows) throws IOException {
    this.layout = layout;
    this.badRows = badRows;
    width = layout.names().size();
    named = IntStream.range(0, width).filter(i -> !layout.names().get(i).isEmpty()).toArray();
    atHeader = layout.header();
    parser = new CsvParser(layout.input(), layout.dialect());
  }

  /** Whether a record is bare separators, or a line of blanks. */
  static boolean isEmpty(Object[] cells) {
    if (cells.length == 1 && cells[0] instanceof String text) {
      return !text.isEmpty() && text.isBlank();
    }
    for (Object cell : cells) {
      if (cell != null) {
        return false;
      }
    }
    return true;
  }

  @Override
  public Object @Nullable [] next() throws IOException {
    if (atHeader) {
      atHeader = false;
      parser.next();
    }
    for (Object[] cells = parser.next(); cells != null; cells = parser.next()) {
      // An empty line is the only way to write a NULL in a single column.
      boolean isSingleCell = width == 1 && cells.length == 1;
      if (!isSingleCell && isEmpty(cells)) {
        continue;
      }
      Object[] row = cells.length == width && named.length == width ? cells : pickNamed(cells);
      if (row != null) {
        return row;
      }
    }
    return null;
  }

  private Object @Nullable [] pickNamed(Object[] cells) {
    int needed = named.length == 0 ? 0 : named[named.length - 1] + 1;
    if (cells.length > width || cells.length < needed) {
      return reject(cells, describeRagged(cells.length));
    }
    Object[] row = new Object[named.length];
    int next = 0;
    for (int i = 0; i < cells.length; i++) {
      if (next < named.length && named[next] == i) {
        row[next++] = cells[i];
      } else if (!Values.text(cells[i]).isBlank()) {
        String value = Values.describe(cells[i]);
        return reject(cells, value + " is in column " + (i + 1) + ", which has no name");
      }
    }
    return row;
  }

  private String describeRagged(int count) {
    String fault =
        "the row has %d %s, but the %s has %d"
            .formatted(
                count, count == 1 ? "cell" : "cells", layout.header() ? "header" : "first", width);
    if (count < width) {
      return fault;
    }
    String remedy = ". A cell that holds " + layout.dialect().describeSeparator() + " needs quotes";
    long headerLine = layout.dialect().skipLines() + 1L;
    if (line() > headerLine + 2) {
      return fault + remedy;
    }
    return fault + remedy + "; a title in line " + headerLine + " needs \"skipLines\"";
  }

  private Object @Nullable [] reject(Object[] cells, String reason) {
    badRows.add(cells, layout.input().name() + ":" + line(), reason);
    return null;
  }

  @Override
  public long line() {
    return parser.line();
  }

  @Override
  public void close() throws IOException {
    parser.close();
  }
}
