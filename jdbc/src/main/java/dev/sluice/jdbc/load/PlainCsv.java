package dev.sluice.jdbc.load;

import dev.sluice.api.FlowException;
import dev.sluice.api.rows.CsvFiles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.OptionalLong;

/**
 * Counts the rows of a CSV file on which all parsers agree. They differ over a blank beside a
 * quote, a quote in a bare cell, a row with a cell too many or with none filled, and mixed line
 * ends.
 */
final class PlainCsv {
  /** DuckDB's limit is twice this. */
  private static final int LONGEST_ROW = 1_000_000;

  private static final int BUFFER_BYTES = 1 << 16;
  private static final byte[] BYTE_ORDER_MARK = {(byte) 0xEF, (byte) 0xBB, (byte) 0xBF};

  private final byte separator;
  private final int columns;

  private int linesToSkip;
  private long rows;
  private boolean quoted;
  private int separators;

  private long rowStart;
  private boolean hadBareLineFeed;
  private boolean hadCarriageReturn;

  /** Where the last mark was, and which. Other bytes matter only in that they lie between marks. */
  private long markedAt = -1;

  private byte mark = '\n';

  private PlainCsv(CsvFiles layout, int columns) {
    separator = (byte) layout.separator();
    linesToSkip = layout.skipLines();
    this.columns = columns;
  }

  /** The number of rows in all the files, if they are plain. */
  static OptionalLong countRows(CsvFiles files, int columns) {
    long total = 0;
    for (Path file : files.files()) {
      PlainCsv scan = new PlainCsv(files, columns);
      try (InputStream in = Files.newInputStream(file)) {
        if (files.separator() > Byte.MAX_VALUE || !scan.isPlain(in)) {
          return OptionalLong.empty();
        }
      } catch (IOException e) {
        throw FlowException.io("read", file, e);
      }
      total += scan.rows;
    }
    return OptionalLong.of(total);
  }

  private boolean isPlain(InputStream in) throws IOException {
    byte[] buffer = new byte[BUFFER_BYTES];
    int length = in.readNBytes(buffer, 0, BYTE_ORDER_MARK.length);
    if (linesToSkip > 0
        && Arrays.equals(buffer, 0, length, BYTE_ORDER_MARK, 0, BYTE_ORDER_MARK.length)) {
      length = 0;
    }
    long offset = 0;
    for (; length >= 0; length = in.read(buffer)) {
      if (!scan(buffer, length, offset)) {
        return false;
      }
      offset += length;
    }
    boolean ended = offset == rowStart;
    return !quoted
        && (ended || (follows((byte) '\n', offset) && endRow(offset)))
        && !(hadBareLineFeed && hadCarriageReturn);
  }

  private boolean scan(byte[] buffer, int length, long offset) {
    for (int i = 0; i < length; i++) {
      byte next = buffer[i];
      boolean isMark = next == separator || next == '"' || next == '\n' || next == '\r';
      if (isMark && !take(next, offset + i)) {
        return false;
      }
    }
    return true;
  }

  private boolean take(byte next, long position) {
    if (quoted && next != '"') {
      return linesToSkip == 0 || next == separator;
    }
    if (!quoted && !follows(next, position)) {
      return false;
    }
    boolean plain = true;
    if (next == '"') {
      quoted = !quoted;
    } else if (next == separator) {
      separators++;
    } else if (next == '\n') {
      hadCarriageReturn |= mark == '\r';
      hadBareLineFeed |= mark != '\r';
      plain = endRow(position);
    }
    mark = next;
    markedAt = position;
    return plain;
  }

  /** Whether a mark outside quotes may come here. */
  private boolean follows(byte next, long position) {
    boolean adjacent = position == markedAt + 1;
    if (mark == '\r') {
      return adjacent && next == '\n';
    }
    return adjacent || (mark != '"' && next != '"');
  }

  private boolean endRow(long position) {
    long length = position - rowStart - (mark == '\r' ? 1 : 0);
    boolean plain;
    if (linesToSkip > 0) {
      linesToSkip--;
      plain = length > 0;
    } else if (length == 0) {
      plain = columns > 1;
    } else {
      rows++;
      plain = length > separators && separators == columns - 1 && length <= LONGEST_ROW;
    }
    separators = 0;

    rowStart = position + 1;
    return plain;
  }
}
