package dev.sluice.nodes.sql.cron.fetch;

import dev.sluice.api.rows.Batch;
import dev.sluice.api.rows.Column;
import dev.sluice.api.rows.RowSource;
import dev.sluice.jdbc.QueryRows;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A select's rows for some parents, in their order. A row's line is its parent's index. */
final class FetchedRows implements RowSource {
  private final Fetcher fetcher;
  private final List<Object[]> keys;

  /** The keys for which the select is running now are those from the first to before the second. */
  private int running;

  private int waiting;
  private int latestParent;
  private long count;

  /** Starts the select, so that its columns are known. */
  FetchedRows(Fetcher fetcher, List<Object[]> keys) throws SQLException {
    this.fetcher = fetcher;
    this.keys = keys;
    startNext();
  }

  private void startNext() throws SQLException {
    running = waiting;
    if (waiting < keys.size()) {
      int end = waiting + Math.min(keys.size() - waiting, fetcher.source.batch());
      waiting += fetcher.start(keys.subList(waiting, end));
    }
  }

  @Override
  public List<Column> columns() {
    return fetcher.columns();
  }

  @Override
  public @Nullable Batch next() {
    try {
      Batch.Builder batch = new Batch.Builder(null);
      while (running < keys.size() && !batch.isFull()) {
        Object[] row = fetcher.next();
        if (row == null) {
          startNext();
        } else {
          batch.add(row, parentOfRow());
          if (++count == QueryRows.FIRST_FETCH || batch.isFull()) {
            fetcher.pace(QueryRows.fetchSizeAfter(Objects.requireNonNull(batch.build())));
          }
        }
      }
      return batch.build();
    } catch (SQLException e) {
      throw fetcher.statement.explain(fetcher.source.session().failure(e));
    }
  }

  /** Servers give a batch's rows parent by parent, though SQL does not oblige them to. */
  private int parentOfRow() throws SQLException {
    int parent = running + fetcher.parent();
    if (parent < latestParent) {
      throw new SQLException("the rows of a batch came out of order. Set the step's batch to 1.");
    }
    latestParent = parent;
    return parent;
  }

  @Override
  public boolean isProduced() {
    return false;
  }

  /** The fetcher goes on to serve other parents. */
  @Override
  public void close() {}
}
