package dev.sluice.api.rows;

import dev.sluice.api.FlowException;
import java.io.Reader;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Text of any size, as {@linkplain RowSource#isText rows} that each hold a piece of it. A node gets
 * it as a {@code String}, unless it says that it takes the stream.
 */
public final class StreamedText extends Reader {
  public static final List<Column> COLUMNS = List.of(new Column("text", ColumnType.TEXT));

  private static final int MOST_CHARACTERS = 128 << 20;

  private final RowSource pieces;
  private @Nullable Batch batch;
  private int index;
  private int offset;
  private long count;

  public StreamedText(RowSource pieces) {
    this.pieces = pieces;
  }

  /** Reads the whole text, and closes the rows. */
  public static String whole(RowSource pieces) {
    try (pieces) {
      StringBuilder text = new StringBuilder();
      for (Batch batch = pieces.next(); batch != null; batch = pieces.next()) {
        for (int i = 0; i < batch.size(); i++) {
          text.append((String) batch.row(i)[0]);
        }
        if (text.length() > MOST_CHARACTERS) {
          throw new FlowException(
              "This step needs the text in one piece, and it has more than 128 Mi characters."
                  + " Write it to a file, or select fewer rows.");
        }
      }
      return text.toString();
    }
  }

  /** How many pieces have been read. */
  public long pieces() {
    return count;
  }

  @Override
  public int read(char[] buffer, int start, int length) {
    int filled = 0;
    while (filled < length) {
      String piece = piece();
      if (piece == null) {
        return filled == 0 ? -1 : filled;
      }
      int taken = Math.min(length - filled, piece.length() - offset);
      piece.getChars(offset, offset + taken, buffer, start + filled);
      filled += taken;
      offset += taken;
      if (offset == piece.length()) {
        offset = 0;
        index++;
        count++;
      }
    }
    return filled;
  }

  private @Nullable String piece() {
    if (batch == null || index == batch.size()) {
      batch = pieces.next();
      index = 0;
    }
    return batch == null ? null : (String) batch.row(index)[0];
  }

  @Override
  public void close() {
    pieces.close();
  }
}
