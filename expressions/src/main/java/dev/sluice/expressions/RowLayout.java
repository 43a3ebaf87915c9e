package dev.sluice.expressions;

import dev.sluice.api.FlowException;
import dev.sluice.api.Suggestions;
import dev.sluice.api.rows.Column;
import dev.sluice.api.rows.ColumnType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The columns of some rows, as expressions find them by name. */
public final class RowLayout {
  private final List<Column> columns;
  private final Map<String, Integer> indexes = new HashMap<>();
  private final boolean[] holdsJson;
  private final boolean declared;

  public RowLayout(List<Column> columns) {
    this.columns = columns;
    holdsJson = new boolean[columns.size()];
    for (int i = 0; i < columns.size(); i++) {
      indexes.putIfAbsent(columns.get(i).name(), i);
      holdsJson[i] = columns.get(i).type().kind() == ColumnType.Kind.JSON;
    }
    declared = columns.stream().anyMatch(column -> column.type().kind() != ColumnType.Kind.ANY);
  }

  /** A row as the {@code item} of an expression. The row is not copied. */
  public RowItem item(Object[] row) {
    return new RowItem(this, row);
  }

  /**
   * The column of that name, whatever its case if only one matches. Rows that were objects may lack
   * any field, which gives -1.
   *
   * @throws FlowException if the rows declare their columns and this is none of them
   */
  public int indexOf(String name) {
    int index = find(name);
    if (index < 0 && declared) {
      throw new FlowException(
          "The rows have no column \""
              + name
              + "\"."
              + Suggestions.forName(name, Column.names(columns)));
    }
    return index;
  }

  /** Like {@link #indexOf}, but always -1 for a column that is not there. */
  public int find(String name) {
    Integer exact = indexes.get(name);
    if (exact != null) {
      return exact;
    }
    int[] alike =
        IntStream.range(0, columns.size())
            .filter(index -> columns.get(index).name().equalsIgnoreCase(name))
            .toArray();
    return alike.length == 1 ? alike[0] : -1;
  }

  List<Column> columns() {
    return columns;
  }

  boolean isUntyped(String name) {
    int index = find(name);
    return index >= 0 && columns.get(index).type().kind() == ColumnType.Kind.UNTYPED;
  }

  boolean holdsJson(int index) {
    return holdsJson[index];
  }
}
