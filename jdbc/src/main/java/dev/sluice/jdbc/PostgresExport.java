package dev.sluice.jdbc;

import dev.sluice.api.rows.Batch;
import dev.sluice.api.rows.Column;
import dev.sluice.api.rows.CsvExport;
import dev.sluice.api.rows.RowSource;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.sql.Connection;
import java.sql.ParameterMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyOut;

/** A select on PostgreSQL that has not run yet, and can run as a COPY instead. */
final class PostgresExport implements RowSource, CsvExport {
  /** No spelling of a number, date or the like holds one of these, so none needs quotes. */
  private static final String SEPARATORS = ",;\t|";

  private static final int ROWS_A_REPORT = 8192;
  private static final int BUFFER_BYTES = 1 << 16;

  private final Session session;
  private final Connection connection;
  private final BoundSql sql;
  private final QueryRows rows;
  private boolean exported;

  PostgresExport(Session session, Connection connection, BoundSql sql, QueryRows rows) {
    this.session = session;
    this.connection = connection;
    this.sql = sql;
    this.rows = rows;
  }

  @Override
  public List<Column> columns() {
    return rows.columns();
  }

  @Override
  public @Nullable Batch next() {
    return exported ? null : rows.next();
  }

  @Override
  public void skip() {
    if (!exported) {
      rows.skip();
    }
  }

  @Override
  public void close() {
    rows.close();
  }

  @Override
  public boolean exportTo(OutputStream out, char separator, LongConsumer written)
      throws IOException {
    if (SEPARATORS.indexOf(separator) < 0 || columns().isEmpty()) {
      return false;
    }
    exported = true;
    try {
      String copy =
          "copy (%s\n) to stdout (format csv, delimiter '%s')"
              .formatted(sql.with(literals()), separator);
      CopyOut lines = connection.unwrap(PGConnection.class).getCopyAPI().copyOut(copy);
      try {
        write(lines, new PostgresCsv(columns(), separator), out, written);
      } finally {
        abandon(lines);
      }
      return true;
    } catch (SQLException e) {
      throw session.failure(e);
    }
  }

  private static void write(CopyOut lines, PostgresCsv csv, OutputStream out, LongConsumer written)
      throws SQLException, IOException {
    OutputStream buffered = new BufferedOutputStream(out, BUFFER_BYTES);
    int count = 0;
    for (byte[] line = lines.readFromCopy(); line != null; line = lines.readFromCopy()) {
      csv.write(line, buffered);
      if (++count == ROWS_A_REPORT) {
        written.accept(count);
        count = 0;
      }
    }
    buffered.flush();
    written.accept(count);
  }

  /** The driver's own cancelCopy leaves the server's last messages unread. */
  private void abandon(CopyOut lines) {
    try {
      if (lines.isActive()) {
        connection.unwrap(PGConnection.class).cancelQuery();
      }
      while (lines.isActive()) {
        lines.readFromCopy();
      }
    } catch (SQLException cancelled) {
      // That is how a cancelled COPY ends.
    }
  }

  /** COPY takes no parameters, so the server is given them first and spells them as literals. */
  private List<String> literals() throws SQLException {
    List<Object> values = sql.values();
    if (values.isEmpty()) {
      return List.of();
    }
    ParameterMetaData parameters = rows.statement().getParameterMetaData();
    List<String> types = new ArrayList<>();
    BoundSql quoting = new BoundSql().text("select unnest(array[");
    for (int i = 0; i < values.size(); i++) {
      types.add(PostgresTypes.quoted(session.dialect(), parameters.getParameterTypeName(i + 1)));
      quoting.text(i == 0 ? "" : ", ").text("quote_nullable(cast(").value(values.get(i));
      quoting.text(" as " + types.get(i) + "))");
    }
    List<String> literals = new ArrayList<>();
    try (PreparedStatement statement = session.dialect().prepare(connection, quoting.text("])"));
        ResultSet quoted = statement.executeQuery()) {
      while (quoted.next()) {
        literals.add("(cast(" + quoted.getString(1) + " as " + types.get(literals.size()) + "))");
      }
    }
    return literals;
  }
}
