package dev.sluice.jdbc.load;

import dev.sluice.api.value.Times;
import dev.sluice.jdbc.Session;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.temporal.Temporal;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;

/** Sends rows by COPY: in binary if every column's type can be encoded, and else as text. */
final class PostgresCopy extends StreamTransport {
  /** The server starts on a message only when it has all of it. */
  private static final int MESSAGE_BYTES = 64 << 10;

  private final Sql sql;
  private final Table table;
  private final String command;
  private final boolean binary;

  private PostgresCopy(Sql sql, Table table, List<TableColumn> columns, RowEncoder encoder) {
    super(encoder);
    this.sql = sql;
    this.table = table;
    binary = encoder instanceof PostgresBinary;
    String names = sql.list(TableColumn.names(columns));
    String format = binary ? "binary" : "text";
    command = "copy " + table.sql() + " (" + names + ") from stdin (format " + format + ")";
  }

  static PostgresCopy into(Sql sql, Table table, List<TableColumn> columns) {
    List<String> types = columns.stream().map(TableColumn::baseType).toList();
    RowEncoder encoder =
        PostgresBinary.encodes(types)
            ? new PostgresBinary(types)
            : new TabbedText(PostgresCopy::spell);
    return new PostgresCopy(sql, table, columns, encoder);
  }

  private static String spell(Object value) {
    if (value instanceof byte[] bytes) {
      return "\\x" + HexFormat.of().formatHex(bytes);
    }
    if (!(value instanceof Temporal time)) {
      return value.toString();
    }
    int year = LocalDate.from(time).getYear();
    String iso = Times.text(time, ' ');
    String afterYear = iso.substring(iso.indexOf('-', 1));
    // ISO 8601 has a year 0, which is 1 BC.
    return year > 0
        ? String.format(Locale.ROOT, "%04d%s", year, afterYear)
        : String.format(Locale.ROOT, "%04d%s BC", 1 - year, afterYear);
  }

  @Override
  public boolean namesRefusedRow() {
    return !table.is(Table.Trait.HAS_TRIGGERS);
  }

  @Override
  public String text() {
    return command;
  }

  @Override
  public void send(byte[] bytes, int from, int to) throws SQLException {
    PGConnection connection = sql.connection().unwrap(PGConnection.class);
    try (Session.Watch unused = sql.session().watch(connection::cancelQuery)) {
      CopyIn copy = connection.getCopyAPI().copyIn(command);
      try {
        frame(copy, PostgresBinary.header());
        for (int start = from; start < to; start += MESSAGE_BYTES) {
          copy.writeToCopy(bytes, start, Math.min(MESSAGE_BYTES, to - start));
        }
        frame(copy, PostgresBinary.trailer());
        copy.endCopy();
      } catch (SQLException e) {
        abandon(copy, e);
        throw e;
      }
    }
  }

  private void frame(CopyIn copy, byte[] bytes) throws SQLException {
    if (binary) {
      copy.writeToCopy(bytes, 0, bytes.length);
    }
  }

  /** The driver holds the connection for as long as a COPY is active. */
  private static void abandon(CopyIn copy, SQLException failure) {
    try {
      if (copy.isActive()) {
        copy.cancelCopy();
      }
    } catch (SQLException e) {
      failure.addSuppressed(e);
    }
  }
}
