package dev.sluice.nodes.sql.mysql;

import dev.sluice.api.rows.Batch;
import dev.sluice.api.rows.Column;
import dev.sluice.api.rows.ColumnType;
import dev.sluice.api.rows.RowSource;
import dev.sluice.jdbc.Dialect;
import dev.sluice.jdbc.Mapping;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A result as rows. A failure ends them, and is left for the owner of the connection to word. */
final class ResultRows implements RowSource {
  private final ResultSet result;
  private final UnaryOperator<@Nullable Object> conversion;
  private final List<Column> columns = new ArrayList<>();
  private final List<Mapping> mappings = new ArrayList<>();
  private @Nullable SQLException failure;
  private long count;

  ResultRows(ResultSet result, Dialect dialect, UnaryOperator<@Nullable Object> conversion)
      throws SQLException {
    this.result = result;
    this.conversion = conversion;
    ResultSetMetaData description = result.getMetaData();
    for (int i = 1; i <= description.getColumnCount(); i++) {
      columns.add(new Column(description.getColumnLabel(i), ColumnType.ANY));
      mappings.add(dialect.map(description, i));
    }
  }

  void throwAnyFailure() throws SQLException {
    if (failure != null) {
      throw failure;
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
      while (!batch.isFull() && result.next()) {
        Object[] row = new Object[columns.size()];
        for (int i = 0; i < row.length; i++) {
          row[i] = conversion.apply(mappings.get(i).reader().read(result, i + 1));
        }
        batch.add(row, ++count);
      }
    } catch (SQLException e) {
      failure = e;
      return null;
    }
    return batch.build();
  }

  /** The statement closes its result. */
  @Override
  public void close() {}
}
