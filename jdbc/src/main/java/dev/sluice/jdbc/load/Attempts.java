package dev.sluice.jdbc.load;

import dev.sluice.api.transaction.Savepoint;
import dev.sluice.jdbc.Session;
import java.sql.SQLException;
import java.util.Optional;

/** Has the database take a range of rows, and finds out which of them it refuses. */
final class Attempts {
  /** Work on the rows from one number up to, but without, another. */
  interface Work {
    void run(long from, long to) throws SQLException;
  }

  /** Is told of refused rows. It throws to end the write. */
  interface Listener {
    void refused(long row, Refusal refusal) throws SQLException;
  }

  private final Session session;
  private final Loading loading;
  private final Table table;
  private final boolean goesOn;
  private final boolean undoable;

  /** Unless the write goes on after a refusal, the failed work is left for the run to undo. */
  Attempts(Session session, Loading loading, Table table, boolean goesOn) {
    this.session = session;
    this.loading = loading;
    this.table = table;
    this.goesOn = goesOn;
    undoable = session.dialect().hasSavepoints() && !table.is(Table.Trait.NO_TRANSACTIONS);
  }

  /** A savepoint is spent only where a refused row would have to be searched for, or left out. */
  void run(long from, long to, Work work, boolean namesRefusedRow, Listener listener)
      throws SQLException {
    if (from == to) {
      return;
    }
    if (undoable && (goesOn || (to - from > 1 && !namesRefusedRow))) {
      search(from, to, work, listener);
      return;
    }
    Optional<Refusal> outcome = attempt(from, to, work);
    if (outcome.isPresent()) {
      Refusal refusal = outcome.get();
      if (goesOn || (to - from > 1 && refusal.row().isEmpty())) {
        throw refusal.at("Table " + table + " refused a row");
      }
      listener.refused(from + refusal.row().orElse(0), refusal);
    }
  }

  /**
   * Halves the range after a failure and doubles it after a success, so many refusals stay cheap.
   */
  private void search(long first, long end, Work work, Listener listener) throws SQLException {
    long from = first;
    long length = end - first;
    while (from < end) {
      long to = Math.min(end, from + length);
      Savepoint savepoint = session.savepoint();
      Optional<Refusal> refusal = attempt(from, to, work);
      if (refusal.isEmpty()) {
        savepoint.release();
        length = (to - from) * 2;
        from = to;
        continue;
      }
      savepoint.undo();
      if (to - from == 1) {
        listener.refused(from++, refusal.get());
        length = 1;
      } else {
        int before = refusal.get().row().orElse((int) Math.min((to - from) / 2, Integer.MAX_VALUE));
        length = Math.max(1, Math.min(before, to - from - 1));
      }
    }
  }

  private Optional<Refusal> attempt(long from, long to, Work work) throws SQLException {
    try {
      work.run(from, to);
      return Optional.empty();
    } catch (SQLException e) {
      return Optional.of(loading.refusal(e, table).orElseThrow(() -> e));
    }
  }
}
