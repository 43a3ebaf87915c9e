package dev.sluice.formats.csv;

import dev.sluice.api.FlowException;
import dev.sluice.api.rows.ByteSearch;
import dev.sluice.api.rows.Utf8Cells;
import dev.sluice.api.value.Misfit;
import dev.sluice.formats.spi.Encodings;
import dev.sluice.formats.spi.Input;
import dev.sluice.formats.spi.Limits;
import dev.sluice.formats.spi.Window;
import java.io.Closeable;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;

/** The records of a file, empty and ragged ones too, each with its line. */
final class CsvParser implements Closeable {
  /** Old programs end a file with it, and so does {@code copy} on Windows. */
  private static final byte END_MARK = 0x1A;

  private final Input input;
  private final Dialect dialect;
  private final Encodings.Recoded text;
  private final Window window;
  private final Cutter cutter;
  private boolean hadEndMark;
  private long line;
  private long nextLine = 1;
  private Ending ending = Ending.NONE;

  /** What ends a record. */
  enum Ending {
    NONE,
    LF,
    CRLF,
    CR
  }

  /** The text cannot be cut into cells, at least not with this separator. */
  static final class Malformed extends FlowException {
    private static final long serialVersionUID = 1L;

    Malformed(String message, Throwable cause) {
      super(message, cause);
    }
  }

  CsvParser(Input input, Dialect dialect) throws IOException {
    this.input = input;
    this.dialect = dialect;
    text = Encodings.toUtf8(input, dialect.encoding());
    window = new Window(text.bytes(), input.size());
    cutter = new Cutter(dialect);
  }

  /** Moves to the next record, and tells whether there is one. */
  boolean advance() throws IOException {
    try {
      skipTopLines();
      if (window.peek() >= 0) {
        hadEndMark |= window.dropAtEnd(END_MARK);
      }
      if (window.peek() < 0) {
        return false;
      }
      line = nextLine;
      readRecord();
      return true;
    } catch (Misfit e) {
      throw new Malformed(input.name() + ":" + Math.max(line, 1) + ": " + e.getMessage() + ".", e);
    } catch (CharacterCodingException e) {
      throw Encodings.wrongEncoding(input, text.encoding());
    }
  }

  private void skipTopLines() throws IOException {
    for (; nextLine <= dialect.skipLines(); nextLine++) {
      if (!window.skipLine()) {
        throw new Misfit(
            "the file has fewer lines than the " + dialect.skipLines() + " of \"skipLines\"");
      }
    }
  }

  private void readRecord() throws IOException {
    int end;
    while ((end = cutter.cut(window)) < 0) {
      if (isTooLong(window.limit())) {
        throw new Misfit(
            Limits.TOO_MANY_BYTES + ". Perhaps a quote opens in it and is never closed");
      }
      window.slide();
      hadEndMark |= window.dropAtEnd(END_MARK);
    }
    if (isTooLong(end)) {
      throw new Misfit(Limits.TOO_MANY_BYTES);
    }
    if (!ByteSearch.isUtf8(window.bytes(), window.position(), end)) {
      throw Encodings.wrongEncoding(input.name() + ":" + line, StandardCharsets.UTF_8);
    }
    cutter.undoubleQuotes();
    nextLine += cutter.innerLineEnds() + 1;
    ending = endingAt(end);
    window.moveTo(Math.min(window.limit(), end + (ending == Ending.CRLF ? 2 : 1)));
  }

  private boolean isTooLong(int end) {
    return end - window.position() > Limits.ROW_LENGTH;
  }

  private Ending endingAt(int end) {
    if (end == window.limit()) {
      return Ending.NONE;
    }
    if (window.bytes()[end] == '\n') {
      return Ending.LF;
    }
    return end + 1 < window.limit() && window.bytes()[end + 1] == '\n' ? Ending.CRLF : Ending.CR;
  }

  /** The cells of the record, of which there is at least one. They last until the next record. */
  Utf8Cells cells() {
    return cutter.cells();
  }

  /** The cells of the record, each text or null. */
  Object[] decode() {
    return cells().decode(0, cells().size());
  }

  /** Whether the record is bare separators, or a line of blanks. */
  boolean isEmpty() {
    Utf8Cells cells = cells();
    String only = cells.size() == 1 ? cells.text(0) : null;
    if (only != null) {
      return !only.isEmpty() && only.isBlank();
    }
    for (int i = 0; i < cells.size(); i++) {
      if (!cells.isNull(i)) {
        return false;
      }
    }
    return true;
  }

  /** The line on which the record starts. */
  long line() {
    return line;
  }

  boolean spansLines() {
    return cutter.innerLineEnds() > 0;
  }

  Ending ending() {
    return ending;
  }

  /** Whether any bare cell so far has held a quote. */
  boolean hadStrayQuote() {
    return cutter.hadStrayQuote();
  }

  boolean hadEndMark() {
    return hadEndMark;
  }

  Charset encoding() {
    return text.encoding();
  }

  boolean hasByteOrderMark() {
    return text.hasMark();
  }

  @Override
  public void close() throws IOException {
    window.close();
  }
}
