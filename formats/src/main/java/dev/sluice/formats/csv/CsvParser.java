package dev.sluice.formats.csv;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import dev.sluice.api.FlowException;
import dev.sluice.api.value.Misfit;
import dev.sluice.formats.spi.Encodings;
import dev.sluice.formats.spi.Input;
import dev.sluice.formats.spi.Limits;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** The records of a file, empty and ragged ones too, with the parser's failures put into words. */
final class CsvParser implements Closeable {
  /** Room for the longest row and for what the parser has read ahead. */
  private static final int BUFFER_LIMIT = 1 << 24;

  private final Input input;
  private final Dialect dialect;
  private final Encodings.Decoded text;
  private final CellCollector collector;
  private final CsvReader<Object[]> reader;
  private final Iterator<Object[]> records;
  private boolean started;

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
    text = Encodings.decode(input, dialect.encoding());
    collector = new CellCollector(dialect.spaced());
    reader =
        CsvReader.builder()
            .fieldSeparator(dialect.separator())
            .trimWhitespacesAroundQuotes(dialect.spaced())
            .allowUnclosedQuote(false)
            .skipEmptyLines(false)
            .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
            .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
            .maxBufferSize(BUFFER_LIMIT)
            .build(collector, text.reader());
    records = reader.iterator();
  }

  /** The cells of the next record, each text or null, or null at the end. */
  Object @Nullable [] next() throws IOException {
    try {
      if (!started) {
        started = true;
        reader.skipLines(dialect.skipLines());
      }
      return records.hasNext() ? records.next() : null;
    } catch (CsvParseException e) {
      if (e.getCause() instanceof FlowException failure && !(failure instanceof Misfit)) {
        throw failure;
      }
      throw new Malformed(input.name() + ":" + Math.max(line(), 1) + ": " + explain(e) + ".", e);
    } catch (UncheckedIOException e) {
      if (e.getCause() instanceof CharacterCodingException) {
        throw Encodings.wrongEncoding(input, dialect.encoding());
      }
      throw e.getCause();
    }
  }

  private String explain(CsvParseException failure) {
    if (failure.getCause() instanceof Misfit limit) {
      return limit.getMessage();
    }
    String message = String.valueOf(failure.getMessage());
    if (message.startsWith("Not enough lines")) {
      return "the file has fewer lines than the " + dialect.skipLines() + " of \"skipLines\"";
    }
    if (message.startsWith("Unclosed")) {
      return "a quote opens in this row and is never closed";
    }
    if (message.contains("buffer size")) {
      return Limits.TOO_LONG + ". Perhaps a quote opens in it and is never closed";
    }
    if (message.contains("after closing quote")) {
      return "text follows the closing quote of a cell in this row. Either a quote is not closed,"
          + " or one inside the cell is not doubled (\"\"), or \"separator\" is not "
          + dialect.describeSeparator();
    }
    throw failure;
  }

  long line() {
    return collector.line();
  }

  /** The characters in the cells of the last record. */
  int length() {
    return collector.length();
  }

  Charset encoding() {
    return text.encoding();
  }

  boolean hasByteOrderMark() {
    return text.hasMark();
  }

  @Override
  public void close() throws IOException {
    reader.close();
  }
}
