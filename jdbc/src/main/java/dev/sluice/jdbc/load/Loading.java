package dev.sluice.jdbc.load;

import dev.sluice.api.rows.ColumnType;
import dev.sluice.api.value.Converter;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How one kind of database takes rows. The defaults suit any JDBC driver. */
class Loading {
  /** Up to this many rows, a statement for each costs less than a temporary table. */
  static final int FEW_ROWS = 32;

  final Sql sql;

  Loading(Sql sql) {
    this.sql = sql;
  }

  /** What turns the values of a column of rows into those of the table's column. */
  Fit fit(ColumnType from, TableColumn to) {
    return Converter.to(to.type())::convert;
  }

  /** Whether {@link #fit} would take every {@link PlainCell} of the column's type as it is. */
  boolean takesPlainText(TableColumn column) {
    return true;
  }

  /** A faster way than plain statements to insert this many rows, if there is one. */
  Optional<Transport> bulk(Table table, List<TableColumn> columns, long count) throws SQLException {
    return Optional.empty();
  }

  /** The refusal, if the failure is the fault of a row. */
  Optional<Refusal> refusal(SQLException failure, Table table) throws SQLException {
    boolean ofData = String.valueOf(failure.getSQLState()).matches("2[23]...");
    return ofData ? Optional.of(refusal(failure, List.of())) : Optional.empty();
  }

  final Refusal refusal(SQLException failure, List<String> columns) {
    return new Refusal(
        Refusal.about(columns, sql.dialect().explain(failure)), failure.getSQLState());
  }

  /**
   * Removes all rows, in a way that can be undone and that readers do not see before the commit.
   */
  void empty(Table table) throws SQLException {
    sql.execute("delete from " + table.sql());
  }

  /** The start of an INSERT, up to its rows. */
  String insertInto(Table table, List<String> columns) {
    return "insert into " + table.sql() + " (" + sql.list(columns) + ")";
  }

  /** Binds a fitted value in a plain statement. */
  void bind(PreparedStatement statement, int index, @Nullable Object value, TableColumn column)
      throws SQLException {
    sql.dialect().bind(statement, index, value);
  }

  /**
   * Lifts what keeps the plan's rows out of the table, and gives the statement that restores it.
   */
  Optional<String> unlock(Plan plan) throws SQLException {
    return Optional.empty();
  }

  /** A MERGE of one row, if that is how the database upserts. */
  Optional<String> merge(Plan plan) {
    return Optional.empty();
  }

  /**
   * Its parameters are the keys, the other columns and then all columns. They stand beside their
   * columns and not in the source, where Oracle would take no long text.
   */
  final String merge(Plan plan, String target, String source) {
    String set = sql.each(plan.others(), "%s = ?", ", ");
    return "merge into %s using %s on (%s)%s when not matched then insert (%s) values (%s)"
        .formatted(
            target,
            source,
            sql.each(plan.keys(), "t.%s = ?", " and "),
            set.isEmpty() ? "" : " when matched then update set " + set,
            sql.list(plan.names()),
            sql.each(plan.names(), "?", ", "));
  }

  /** Whether the driver can run an INSERT with a SELECT in a batch. */
  boolean batchesInsertSelect() {
    return true;
  }

  /** The end of an upsert's INSERT, for a key that another transaction inserts at the same time. */
  String onConflict(Plan plan) {
    return "";
  }

  /** Whether this many rows go through a {@link Stage}. */
  boolean isStaged(Plan plan, long count, boolean rejects) {
    return false;
  }

  /** Makes the table of a {@link Stage}, if that can be done. */
  Optional<Table> createStage(Plan plan, boolean appliedInParts) throws SQLException {
    return Optional.empty();
  }

  /** Comes between staging the rows that meet the condition and applying them. */
  void prepareStaged(Plan plan, Table stage, String condition, Attempts.Listener listener)
      throws SQLException {}

  /** The staged rows, with the types and collations of the target. */
  String staged(Plan plan, Table stage) {
    return stage.sql();
  }

  /** What a window partitions by, so that rows with equal keys, and no others, come together. */
  String partitionByKeys(Plan plan) {
    return sql.list(plan.keys());
  }

  /** Readies the last rows of equal keys, which a subquery gives, to be joined to the target. */
  Stage.Selection joinable(Plan plan, Stage.Selection latest) throws SQLException {
    return latest;
  }

  /** Compares the target, called t, with the staged rows, called s. */
  final String keysMatch(Plan plan) {
    return sql.each(plan.keys(), "t.%s = s.%s", " and ");
  }

  String updateMatching(Plan plan, Stage.Selection rows) throws SQLException {
    String set = sql.each(plan.others(), "%s = s.%s", ", ");
    return "update %s as t set %s from %s where %s and %s"
        .formatted(plan.table().sql(), set, rows.from(), keysMatch(plan), rows.condition());
  }

  String deleteMatching(Plan plan, Stage.Selection rows) throws SQLException {
    return "delete from %s as t using %s where %s and %s"
        .formatted(plan.table().sql(), rows.from(), keysMatch(plan), rows.condition());
  }

  /**
   * Removes the staged rows that the target has, where that is faster than an outer join. Returns
   * whether it has.
   */
  boolean unstageMatching(Plan plan, Stage.Selection rows) throws SQLException {
    return false;
  }

  void dropStage(Table stage) throws SQLException {
    sql.execute("drop table " + stage.sql());
  }
}
