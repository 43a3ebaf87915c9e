package dev.sluice.nodes.sql.cron.fetch;

import dev.sluice.api.rows.Column;
import dev.sluice.jdbc.BoundSql;
import dev.sluice.jdbc.MariaDbDialect;
import dev.sluice.jdbc.PostgresDialect;
import dev.sluice.jdbc.QueryRows;
import dev.sluice.jdbc.Session;
import dev.sluice.nodes.sql.cron.config.CronSql;
import dev.sluice.nodes.sql.cron.config.Select;
import dev.sluice.nodes.sql.script.Effect;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One way to run a select for many parents. Every way gives the rows that {@link OneByOne} gives,
 * in the same order. A parent's <em>key</em> has one value for each placeholder.
 */
abstract sealed class Fetcher implements AutoCloseable permits OneByOne, LateralJoin, Repetition {
  final Source source;
  final CronSql.Statement statement;

  /** The most rows for one parent, or 0 for all. */
  final int limit;

  private final List<PreparedStatement> prepared = new ArrayList<>();
  private int fetchSize = QueryRows.FIRST_FETCH;
  private Session.@Nullable Watch watch;
  private @Nullable RowReader usualReader;
  private @Nullable RowReader reader;
  private @Nullable ResultSet result;

  Fetcher(Source source, CronSql.Statement statement, int limit) {
    this.source = source;
    this.statement = statement;
    this.limit = limit;
  }

  /** The fastest way that the database and the select allow. */
  static Fetcher of(Source source, Select select, CronSql.Statement statement, Object[] sampleKey)
      throws SQLException {
    boolean batched =
        source.batch() > 1
            && select.parent() != Select.NO_PARENT
            && statement.command().effect() == Effect.SELECT;
    Fetcher fetcher = null;
    if (batched && source.dialect() instanceof PostgresDialect) {
      fetcher = LateralJoin.ifPossible(source, statement, select.limit(), sampleKey);
    } else if (batched && source.dialect() instanceof MariaDbDialect) {
      fetcher = Repetition.ifPossible(source, statement, select.limit(), sampleKey);
    }
    return fetcher == null ? new OneByOne(source, statement, select.limit()) : fetcher;
  }

  /** Runs the select for the first of some keys, and tells for how many. */
  abstract int start(List<Object[]> keys) throws SQLException;

  /** The next row for those keys, or null after the last. */
  abstract Object @Nullable [] next() throws SQLException;

  /** The index of the key to which the latest row belongs. */
  abstract int parent() throws SQLException;

  /** Known once the select has run. */
  final List<Column> columns() {
    return reader().columns();
  }

  /** Has the driver fetch this many rows at a time, where each fetch is a trip to a server. */
  final void pace(int rows) throws SQLException {
    if (!source.dialect().isEmbedded() && !(source.dialect() instanceof MariaDbDialect)) {
      fetchSize = rows;
      if (result != null) {
        result.setFetchSize(fetchSizeOf(result.getStatement()));
      }
    }
  }

  /** Drivers refuse to fetch more rows at a time than a statement may give. */
  private int fetchSizeOf(Statement query) throws SQLException {
    return query.getMaxRows() > 0 ? Math.min(fetchSize, query.getMaxRows()) : fetchSize;
  }

  /** Prepares a statement that is closed with this fetcher. */
  final PreparedStatement prepare(BoundSql sql) throws SQLException {
    PreparedStatement made = source.dialect().prepare(source.connection(), sql);
    prepared.add(made);
    return made;
  }

  /** Runs a statement, so that it can be cancelled, and moves to its first result. */
  final void execute(PreparedStatement query) throws SQLException {
    watch = source.session().watch(query);
    source.dialect().stream(query, fetchSizeOf(query));
    if (!query.execute()) {
      throw new SQLException("the statement gives no rows. Put it in pre.statement.");
    }
    takeResult(query);
  }

  final void takeResult(PreparedStatement query) throws SQLException {
    result = query.getResultSet();
  }

  final ResultSet result() {
    return Objects.requireNonNull(result);
  }

  /** Notes that the latest result has been read. */
  final void endResult() throws SQLException {
    result().close();
    result = null;
  }

  /** Learns the result's types. They are the same for all keys, but a selected NULL has none. */
  final void describeFor(Object[] key) throws SQLException {
    boolean usual = !Arrays.asList(key).contains(null);
    if (usual && usualReader != null) {
      reader = usualReader;
      return;
    }
    reader = new RowReader(result().getMetaData(), source);
    if (usual) {
      usualReader = reader;
    }
  }

  final void describeAs(RowReader known) {
    reader = known;
  }

  final RowReader reader() {
    return Objects.requireNonNull(reader);
  }

  /**
   * MariaDB sends every row unless the select itself has the limit. PostgreSQL breaks ties
   * differently when it knows the limit, as it does in a batch.
   */
  final String limitClause() {
    boolean inText =
        limit > 0
            && (source.dialect() instanceof MariaDbDialect
                || source.dialect() instanceof PostgresDialect)
            && statement.command().effect() == Effect.SELECT
            && statement.command().shape().takesLimit();
    return inText ? "\nlimit " + limit : "";
  }

  @Override
  public final void close() {
    if (result != null && source.dialect() instanceof MariaDbDialect) {
      // Closing would wait for the last row.
      source.session().cancel();
    }
    if (watch != null) {
      watch.close();
    }
    for (PreparedStatement query : prepared) {
      try {
        query.close();
      } catch (SQLException ignored) {
        // The rows are no longer wanted. A broken connection fails its next use.
      }
    }
  }
}
