package dev.sluice.nodes.print.store;

import dev.sluice.api.FlowException;
import dev.sluice.api.Suggestions;
import dev.sluice.api.rows.Column;
import dev.sluice.api.rows.ColumnType;
import dev.sluice.expressions.RowItem;
import dev.sluice.expressions.RowLayout;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The names of a set's fields. A name matches whatever its case, if only one does. */
public final class RecordLayout {
  private final List<String> names;
  private final RowLayout columns;

  private RecordLayout(List<String> names) {
    this.names = names;
    columns =
        new RowLayout(names.stream().map(name -> new Column(name, ColumnType.UNTYPED)).toList());
  }

  public static RecordLayout of(List<Object> header) {
    return new RecordLayout(header.stream().map(String.class::cast).toList());
  }

  public List<String> names() {
    return names;
  }

  public boolean has(String name) {
    return columns.find(name) >= 0;
  }

  /** Fails if there is no such field. */
  public @Nullable Object value(DataRecord record, String name) {
    int index = columns.find(name);
    if (index < 0) {
      throw new FlowException(
          "The record has no field \"" + name + "\"." + Suggestions.forName(name, names));
    }
    return record.cells().get(index);
  }

  /** A record as the {@code item} of an expression. */
  public RowItem item(DataRecord record) {
    return columns.item(record.cells().toArray());
  }
}
