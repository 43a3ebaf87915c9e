package dev.sluice.nodes.files.nodered;

import dev.sluice.api.FlowException;
import dev.sluice.api.LogLevel;
import dev.sluice.api.Scope;
import dev.sluice.api.rows.Batch;
import dev.sluice.api.rows.Column;
import dev.sluice.api.rows.ColumnType;
import dev.sluice.api.rows.RowSource;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A file's content: whole, or as rows that each hold a line or a chunk of it. */
final class Pieces implements RowSource {
  private static final int CHUNK = 1 << 16;
  private static final List<Column> COLUMNS = List.of(new Column("piece", ColumnType.ANY));

  private final FileIn options;
  private final Path file;
  private final Scope scope;
  private @Nullable InputStream bytes;
  private @Nullable Lines lines;
  private boolean warned;

  Pieces(FileIn options, Path file, Scope scope) {
    this.options = options;
    this.file = file;
    this.scope = scope;
  }

  /** The text or the bytes. Blocks. */
  Object whole() {
    try (InputStream in = scope.files().open(file)) {
      FileIn.requireWithinLimit(scope.files().size(file));
      byte[] content = FileIn.readWhole(in);
      if (!options.sendsText()) {
        return content;
      }
      StringWriter text = new StringWriter(content.length);
      options.encoding().decode(new ByteArrayInputStream(content)).transferTo(text);
      return checked(text.toString());
    } catch (IOException e) {
      throw unreadable(e);
    }
  }

  @Override
  public List<Column> columns() {
    return COLUMNS;
  }

  @Override
  public @Nullable Batch next() {
    Batch.Builder batch = new Batch.Builder(null);
    try {
      while (!batch.isFull()) {
        Object piece = nextPiece();
        if (piece == null) {
          break;
        }
        batch.add(new Object[] {piece}, 0);
      }
    } catch (IOException e) {
      throw unreadable(e);
    }
    return batch.build();
  }

  private @Nullable Object nextPiece() throws IOException {
    if (bytes == null) {
      bytes = scope.files().open(file);
    }
    if (!options.sendsText()) {
      byte[] chunk = bytes.readNBytes(CHUNK);
      return chunk.length == 0 ? null : chunk;
    }
    if (lines == null) {
      lines = new Lines(options.encoding().decode(bytes));
    }
    String line = lines.next();
    return line == null ? null : checked(line);
  }

  /** Flows that work in Node-RED go on after such bytes, so they are no error. */
  private String checked(String text) {
    if (!warned && text.indexOf('\uFFFD') >= 0) {
      warned = true;
      scope.log(
          LogLevel.WARN,
          scope.files().display(file)
              + " has bytes that are no text in this encoding, and are read as U+FFFD."
              + " Set \"encoding\" to the file's, such as cp1252.");
    }
    return text;
  }

  private FlowException unreadable(IOException cause) {
    return FlowException.io("read", scope.files().display(file), cause);
  }

  @Override
  public void close() {
    try {
      if (bytes != null) {
        bytes.close();
      }
    } catch (IOException e) {
      throw unreadable(e);
    }
  }
}
