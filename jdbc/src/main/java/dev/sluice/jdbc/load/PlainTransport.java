package dev.sluice.jdbc.load;

import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;

/**
 * Writes in any mode with standard statements in JDBC batches: for few rows, and for any driver.
 */
final class PlainTransport extends ValueTransport {
  private final Mode mode;
  private final boolean hasOthers;
  private final boolean batchesSelects;
  private final BatchedStatement insert;
  private final BatchedStatement update;
  private final BatchedStatement delete;

  PlainTransport(Sql sql, Loading loading, Plan plan) {
    mode = plan.mode();
    hasOthers = !plan.others().isEmpty();
    batchesSelects = loading.batchesInsertSelect();
    String table = plan.table().sql();
    List<String> names = plan.names();
    String where = " where " + sql.each(plan.keys(), "%s = ?", " and ");
    String marks = sql.each(names, "?", ", ");
    String into = loading.insertInto(plan.table(), names);
    if (mode == Mode.UPSERT) {
      String unless = " from (select count(*) as n from " + table + where + ") found where n = 0";
      String text = into + " select " + marks + unless + loading.onConflict(plan);
      insert = new BatchedStatement(sql, text, join(names, plan.keys()), names);
    } else {
      insert = new BatchedStatement(sql, into + " values (" + marks + ")", names, names);
    }
    String set = " set " + sql.each(plan.others(), "%s = ?", ", ");
    update =
        new BatchedStatement(
            sql, "update " + table + set + where, join(plan.others(), plan.keys()), names);
    delete = new BatchedStatement(sql, "delete from " + table + where, plan.keys(), names);
  }

  private static List<String> join(List<String> first, List<String> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }

  @Override
  void send(List<Object[]> rows) throws SQLException {
    try {
      switch (mode) {
        case APPEND, REPLACE -> insert.run(rows);
        case UPDATE -> update.run(rows);
        case DELETE -> delete.run(rows);
        case UPSERT -> upsert(rows);
      }
    } catch (SQLException e) {
      // Some drivers cannot run a statement again once it has failed.
      close();
      throw e;
    }
  }

  /** Only the database knows which keys are equal, so it also finds the repeats among new keys. */
  private void upsert(List<Object[]> rows) throws SQLException {
    List<Object[]> unmatched = hasOthers ? update.run(rows) : rows;
    List<Object[]> repeats = batchesSelects ? insert.run(unmatched) : insert.runSingly(unmatched);
    if (hasOthers) {
      update.run(repeats);
    }
  }

  @Override
  public void close() throws SQLException {
    insert.close();
    update.close();
    delete.close();
  }
}
