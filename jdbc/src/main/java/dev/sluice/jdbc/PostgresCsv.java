package dev.sluice.jdbc;

import dev.sluice.api.rows.Column;
import dev.sluice.api.rows.ColumnType.Kind;
import dev.sluice.api.value.Times;
import dev.sluice.api.value.Values;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.time.temporal.Temporal;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/**
 * Passes on the lines of a COPY in CSV. A cell that PostgreSQL spells otherwise than Sluice is
 * parsed and spelled by the same code as on the plain path, which casts in SQL could not promise.
 */
final class PostgresCsv {
  private static final Set<Kind> MAY_DIFFER =
      EnumSet.of(
          Kind.BOOLEAN,
          Kind.FLOAT,
          Kind.BYTES,
          Kind.DATE,
          Kind.TIMESTAMP,
          Kind.TIMESTAMP_WITH_ZONE);

  /** A line of just {@code \.} would end a COPY, so the server quotes it. */
  private static final byte[] QUOTED_END_MARK = "\"\\.\"\n".getBytes(StandardCharsets.US_ASCII);

  private static final int YEAR_LENGTH = 4;

  private final byte separator;

  /** Up to the last column that may differ. */
  private final Kind[] kinds;

  private final List<Function<String, Object>> parsers;

  PostgresCsv(List<Column> columns, char separator) {
    this.separator = (byte) separator;
    int count = columns.size();
    while (count > 0 && !MAY_DIFFER.contains(columns.get(count - 1).type().kind())) {
      count--;
    }
    kinds = columns.stream().limit(count).map(column -> column.type().kind()).toArray(Kind[]::new);
    parsers = Arrays.stream(kinds).map(PostgresTypes::parser).toList();
  }

  void write(byte[] line, OutputStream out) throws IOException {
    if (Arrays.equals(line, QUOTED_END_MARK)) {
      out.write(new byte[] {'\\', '.', '\n'});
      return;
    }
    int copied = 0;
    int start = 0;
    for (int column = 0; column < kinds.length; column++) {
      int end = cellEnd(line, start);
      if (end > start && differs(kinds[column], line, start, end)) {
        out.write(line, copied, start - copied);
        out.write(respell(column, line, start, end));
        copied = end;
      }
      start = end + 1;
    }
    out.write(line, copied, line.length - copied);
  }

  private int cellEnd(byte[] line, int start) {
    int last = line.length - 1;
    int at = start;
    if (line[at] == '"') {
      // A doubled quote ends one quoted stretch and starts the next.
      while (line[at] == '"') {
        do {
          at++;
        } while (line[at] != '"');
        at++;
      }
      return at;
    }
    while (at < last && line[at] != separator) {
      at++;
    }
    return at;
  }

  private static boolean differs(Kind kind, byte[] line, int start, int end) {
    return switch (kind) {
      case DATE, TIMESTAMP -> line[start + YEAR_LENGTH] != '-' || line[end - 1] == 'C';
      case BOOLEAN, FLOAT, BYTES, TIMESTAMP_WITH_ZONE -> true;
      default -> false;
    };
  }

  private byte[] respell(int column, byte[] line, int start, int end) {
    String cell = new String(line, start, end - start, StandardCharsets.ISO_8859_1);
    Object value = parsers.get(column).apply(cell);
    String text = value instanceof Temporal time ? Times.text(time, ' ') : Values.text(value);
    return (text.isEmpty() ? "\"\"" : text).getBytes(StandardCharsets.ISO_8859_1);
  }
}
