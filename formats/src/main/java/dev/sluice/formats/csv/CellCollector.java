package dev.sluice.formats.csv;

import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.RecordType;
import dev.sluice.api.value.Misfit;
import dev.sluice.formats.spi.Limits;
import java.util.Arrays;

/** Puts the parser's fields straight into a row. A bare empty cell is null. */
final class CellCollector extends CsvCallbackHandler<Object[]> {
  private final boolean spaced;
  private Object[] cells = {};
  private int count = 1;
  private int length;
  private long line;

  CellCollector(boolean spaced) {
    this.spaced = spaced;
  }

  long line() {
    return line;
  }

  /** The characters in the cells of the last row. */
  int length() {
    return length;
  }

  @Override
  protected void beginRecord(long startingLineNumber) {
    line = startingLineNumber;
    // Most rows are as wide as the one before.
    cells = new Object[Math.max(count, 1)];
    count = 0;
    length = 0;
  }

  @Override
  protected void addField(char[] buffer, int offset, int size, boolean quoted) {
    if (count == cells.length) {
      if (count == Limits.COLUMNS) {
        throw new Misfit(Limits.TOO_WIDE);
      }
      cells = Arrays.copyOf(cells, Math.min(count * 4, Limits.COLUMNS));
    }
    length += size;
    if (length > Limits.ROW_LENGTH) {
      throw new Misfit(Limits.TOO_LONG);
    }
    int blank = spaced && !quoted && count > 0 && size > 0 && buffer[offset] == ' ' ? 1 : 0;
    if (quoted || size > blank) {
      cells[count] = new String(buffer, offset + blank, size - blank);
    }
    count++;
  }

  @Override
  protected void setEmpty() {
    count = 1;
  }

  @Override
  protected void setComment(char[] buffer, int offset, int size) {
    throw new IllegalStateException("Comments are switched off.");
  }

  @Override
  protected Object[] buildRecord() {
    return count == cells.length ? cells : Arrays.copyOf(cells, count);
  }

  @Override
  protected RecordType getRecordType() {
    return RecordType.DATA;
  }

  @Override
  protected int getFieldCount() {
    return count;
  }
}
