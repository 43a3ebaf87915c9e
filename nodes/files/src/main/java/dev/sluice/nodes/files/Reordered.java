package dev.sluice.nodes.files;

import dev.sluice.api.FlowException;
import dev.sluice.api.Suggestions;
import dev.sluice.api.rows.Batch;
import dev.sluice.api.rows.Column;
import dev.sluice.api.rows.ColumnType;
import dev.sluice.api.rows.RowSource;
import dev.sluice.formats.spi.Names;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rows in the order of a file's header, with null in the columns that they lack. */
final class Reordered implements RowSource {
  private final RowSource rows;
  private final List<Column> columns;
  private final int[] targets;

  private Reordered(RowSource rows, List<Column> columns, int[] targets) {
    this.rows = rows;
    this.columns = columns;
    this.targets = targets;
  }

  /** Fails if the rows have a column that the header lacks. */
  static RowSource to(List<String> header, RowSource rows, String fileName) {
    List<String> names = Column.names(rows.columns());
    if (names.equals(header)) {
      return rows;
    }
    int[] targets = Names.match(names, header);
    for (int i = 0; i < targets.length; i++) {
      if (targets[i] < 0) {
        throw new FlowException(
            "Cannot append to %s: its header has no column \"%s\".%s"
                .formatted(fileName, names.get(i), Suggestions.forName(names.get(i), header)));
      }
    }
    List<Column> columns = header.stream().map(name -> new Column(name, ColumnType.ANY)).toList();
    return new Reordered(rows, columns, targets);
  }

  @Override
  public List<Column> columns() {
    return columns;
  }

  @Override
  public @Nullable Batch next() {
    Batch batch = rows.next();
    if (batch == null) {
      return null;
    }
    Batch.Builder reordered = new Batch.Builder(batch.source());
    for (int i = 0; i < batch.size(); i++) {
      Object[] row = new Object[columns.size()];
      for (int cell = 0; cell < targets.length; cell++) {
        row[targets[cell]] = batch.row(i)[cell];
      }
      reordered.add(row, batch.line(i));
    }
    return reordered.build();
  }

  @Override
  public void close() {
    rows.close();
  }
}
