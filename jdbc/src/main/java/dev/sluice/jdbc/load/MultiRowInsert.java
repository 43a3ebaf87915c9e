package dev.sluice.jdbc.load;

import dev.sluice.jdbc.Dialect;
import dev.sluice.jdbc.Session;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Inserts many rows with each statement. */
final class MultiRowInsert extends ValueTransport {
  private final Sql sql;
  private final String into;
  private final String marks;
  private final int rowsAtOnce;
  private @Nullable PreparedStatement full;

  MultiRowInsert(Sql sql, String into, int width, int valuesAtOnce) {
    this.sql = sql;
    this.into = into;
    marks = "(" + String.join(",", Collections.nCopies(width, "?")) + ")";
    rowsAtOnce = Math.max(1, valuesAtOnce / width);
  }

  @Override
  void send(List<Object[]> rows) throws SQLException {
    int sent = 0;
    for (; rows.size() - sent >= rowsAtOnce; sent += rowsAtOnce) {
      if (full == null) {
        full = prepare(rowsAtOnce);
      }
      insert(full, rows.subList(sent, sent + rowsAtOnce));
    }
    if (sent < rows.size()) {
      try (PreparedStatement rest = prepare(rows.size() - sent)) {
        insert(rest, rows.subList(sent, rows.size()));
      }
    }
  }

  private PreparedStatement prepare(int rows) throws SQLException {
    String values = String.join(",", Collections.nCopies(rows, marks));
    return sql.connection().prepareStatement(into + " values " + values);
  }

  private void insert(PreparedStatement statement, List<Object[]> rows) throws SQLException {
    Dialect dialect = sql.dialect();
    int parameter = 1;
    for (Object[] row : rows) {
      for (Object value : row) {
        dialect.bind(statement, parameter++, value);
      }
    }
    try (Session.Watch unused = sql.session().watch(statement)) {
      statement.executeUpdate();
    } catch (SQLException e) {
      // SQLite's driver cannot run a statement again once it has failed.
      close();
      throw e;
    }
  }

  @Override
  public void close() throws SQLException {
    PreparedStatement open = full;
    full = null;
    if (open != null) {
      open.close();
    }
  }
}
