package dev.sluice.jdbc.load;

import dev.sluice.api.rows.ColumnType;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A table that this run has made. The types that were judged for it stay open to later rows. A
 * rollback may bring back earlier ones, so all are remembered.
 */
final class MadeTable {
  private final Set<String> columns = new HashSet<>();
  private final Set<TableColumn> judged = new HashSet<>();
  private final Set<String> holdingText = new HashSet<>();

  /** Notes a column as it has just been made or changed, with the evidence if it was judged. */
  void note(TableColumn column, @Nullable Evidence evidence) {
    columns.add(column.name());
    if (evidence != null) {
      judged.add(column);
      if (evidence.isFinal()) {
        holdingText.add(column.name());
      }
    }
  }

  /** Whether nobody else has added a column, so that the table can be made again without loss. */
  boolean isOwn(Table table) {
    return columns.containsAll(TableColumn.names(table.columns()));
  }

  boolean isOpen(TableColumn column) {
    return judged.contains(column)
        && !(column.kind() == ColumnType.Kind.TEXT && holdingText.contains(column.name()));
  }

  boolean hasJudgedColumns() {
    return !judged.isEmpty();
  }
}
