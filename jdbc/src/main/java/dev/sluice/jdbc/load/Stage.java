package dev.sluice.jdbc.load;

import dev.sluice.api.rows.Batch;
import dev.sluice.api.rows.ColumnType;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * A temporary table that takes rows in bulk, from which a few statements apply them to the target.
 */
final class Stage {
  static final String NAME = "sluice_stage";

  /**
   * After the columns of the plan come each row's number in the write, and its line in its file.
   */
  static final String NUMBER = "sluice_number";

  static final String LINE = "sluice_line";
  static final int EXTRA_COLUMNS = 2;

  private final Sql sql;
  private final Loading loading;
  private final Plan plan;
  private final Table table;
  private final TreeMap<Long, Optional<String>> sources = new TreeMap<>();

  /** Staged rows: a table or subquery called s, and a condition on it. */
  record Selection(String from, String condition) {}

  private Stage(Sql sql, Loading loading, Plan plan, Table table) {
    this.sql = sql;
    this.loading = loading;
    this.plan = plan;
    this.table = table;
  }

  /** Empty if the user may not make temporary tables. */
  static Optional<Stage> open(Sql sql, Loading loading, Plan plan, boolean appliedInParts)
      throws SQLException {
    return loading
        .createStage(plan, appliedInParts)
        .map(table -> new Stage(sql, loading, plan, table));
  }

  /** Describes a stage with these columns and the two of its own. */
  static Table describe(Sql sql, List<String> path, List<TableColumn> columns, String integer) {
    List<TableColumn> all = new ArrayList<>(columns);
    for (String name : List.of(NUMBER, LINE)) {
      all.add(new TableColumn(name, ColumnType.of(ColumnType.Kind.INTEGER), integer, false));
    }
    return new Table(sql, path, all, List.of(), Set.of());
  }

  /** Puts the stage's own values after those of the plan. */
  void label(Transport.Parcel row, long number, long line) {
    int first = plan.pairings().size();
    row.put(first, number);
    row.put(first + 1, line);
  }

  private static String between(long from, long to) {
    return NUMBER + " >= " + from + " and " + NUMBER + " < " + to;
  }

  Table table() {
    return table;
  }

  /** Notes the file of the rows from this number on. */
  void begin(long number, Batch batch) {
    Optional<String> source = Optional.ofNullable(batch.source());
    if (sources.isEmpty() || !sources.lastEntry().getValue().equals(source)) {
      sources.put(number, source);
    }
  }

  String place(long number) throws SQLException {
    String query = "select " + LINE + " from " + table.sql() + " where " + NUMBER + " = " + number;
    long line = sql.query(query, row -> row.getLong(1)).get(0);
    return Batch.place(sources.floorEntry(number).getValue().orElse(null), line);
  }

  /** Applies a range of the staged rows, with the result of doing so one by one. */
  void apply(long from, long to, Attempts attempts, Attempts.Listener listener)
      throws SQLException {
    loading.prepareStaged(plan, table, between(from, to), listener);
    boolean repeats = hasRepeatedKeys(from, to);
    attempts.run(from, to, (start, end) -> merge(select(start, end, repeats)), false, listener);
  }

  private String staged(long from, long to) {
    return loading.staged(plan, table) + " s where " + between(from, to);
  }

  /** Finding the last of equal keys takes a sort, which most loads can do without. */
  private boolean hasRepeatedKeys(long from, long to) throws SQLException {
    if (plan.mode() != Mode.UPSERT && plan.mode() != Mode.UPDATE) {
      return false;
    }
    String repeated = " group by " + sql.list(plan.keys()) + " having count(*) > 1 limit 1";
    return !sql.texts("select 1 from " + staged(from, to) + repeated).isEmpty();
  }

  /** The rows of the range, and of equal keys only the last. */
  private Selection select(long from, long to, boolean repeats) throws SQLException {
    if (!repeats) {
      return new Selection(loading.staged(plan, table) + " s", between(from, to));
    }
    String age =
        "row_number() over (partition by %s order by %s desc)"
            .formatted(loading.partitionByKeys(plan), NUMBER);
    String aged = "(select s.*, %s as sluice_age from %s) s".formatted(age, staged(from, to));
    return loading.joinable(plan, new Selection(aged, "sluice_age = 1"));
  }

  private void merge(Selection rows) throws SQLException {
    if (plan.mode() == Mode.DELETE) {
      sql.execute(loading.deleteMatching(plan, rows));
    } else if (plan.mode().isKeyed() && !plan.others().isEmpty()) {
      sql.execute(loading.updateMatching(plan, rows));
    }
    if (plan.mode().inserts()) {
      sql.execute(insert(rows));
    }
  }

  private String insert(Selection rows) throws SQLException {
    String insert =
        "%s select %s from %s"
            .formatted(
                loading.insertInto(plan.table(), plan.names()),
                sql.each(plan.names(), "s.%s", ", "),
                rows.from());
    String inOrder = rows.condition() + " order by s." + NUMBER;
    if (plan.mode() != Mode.UPSERT || loading.unstageMatching(plan, rows)) {
      return insert + " where " + inOrder;
    }
    String unmatched =
        " left join %s t on %s where t.%s is null and "
            .formatted(plan.table().sql(), loading.keysMatch(plan), sql.quote(plan.keys().get(0)));
    return insert + unmatched + inOrder + loading.onConflict(plan);
  }

  void drop() throws SQLException {
    loading.dropStage(table);
  }
}
