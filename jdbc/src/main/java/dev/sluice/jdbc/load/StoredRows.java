package dev.sluice.jdbc.load;

import dev.sluice.api.rows.Batch;
import dev.sluice.api.rows.Column;
import dev.sluice.api.rows.RowSource;
import dev.sluice.jdbc.ValueReader;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The result of a query that a write runs for itself, while it has the connection. */
final class StoredRows implements RowSource {
  private static final int FETCH_SIZE = 1024;

  private final Sql sql;
  private final Statement statement;
  private final ResultSet result;
  private final List<Column> columns;
  private final List<ValueReader> readers = new ArrayList<>();
  private long count;
  private boolean ended;

  private StoredRows(Sql sql, Statement statement, String query) throws SQLException {
    this.sql = sql;
    this.statement = statement;
    statement.setFetchSize(FETCH_SIZE);
    result = statement.executeQuery(query);
    columns = sql.dialect().columns(result.getMetaData());
    for (int i = 1; i <= columns.size(); i++) {
      readers.add(sql.dialect().map(result.getMetaData(), i).reader());
    }
  }

  static StoredRows open(Sql sql, String query) throws SQLException {
    Statement statement = sql.connection().createStatement();
    try {
      return new StoredRows(sql, statement, query);
    } catch (SQLException e) {
      statement.close();
      throw e;
    }
  }

  @Override
  public List<Column> columns() {
    return columns;
  }

  @Override
  public @Nullable Batch next() {
    Batch.Builder batch = new Batch.Builder(null);
    try {
      while (!batch.isFull() && !(ended = ended || !result.next())) {
        Object[] row = new Object[readers.size()];
        for (int i = 0; i < row.length; i++) {
          row[i] = readers.get(i).read(result, i + 1);
        }
        batch.add(row, ++count);
      }
    } catch (SQLException e) {
      throw sql.session().failure(e);
    }
    return batch.build();
  }

  @Override
  public void close() {
    try {
      statement.close();
    } catch (SQLException e) {
      throw sql.session().failure(e);
    }
  }
}
