package dev.sluice.nodes.network.pages;

import dev.sluice.api.Scope;
import dev.sluice.api.rows.Batch;
import dev.sluice.api.rows.Column;
import dev.sluice.api.rows.ColumnType;
import dev.sluice.api.rows.RowSource;
import dev.sluice.api.rows.Rows;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Records with a column for each field. */
final class PageRows implements RowSource {

  private final Rows records;
  private final List<Column> columns;

  private PageRows(Rows records, List<String> fields) {
    this.records = records;
    columns = fields.stream().map(name -> new Column(name, ColumnType.ANY)).toList();
  }

  /**
   * The rows of the next pages. Blocks. Without {@code columns} it takes all those pages, as the
   * last may have a new field.
   */
  static Rows of(Pager pager, HttpPages options, long enough, Scope scope) {
    List<String> fields = options.columns();
    boolean provesColumns = pager.rows() == 0 && !options.mayLack().contains(Part.COLUMNS);
    Records source = new Records(pager, enough, provesColumns ? fields : List.of());
    Rows records = scope.rows(source);
    if (fields.isEmpty()) {
      records.spool();
    }
    return scope.rows(new PageRows(records, fields.isEmpty() ? source.fields() : fields));
  }

  @Override
  public List<Column> columns() {
    return columns;
  }

  @Override
  public @Nullable Batch next() {
    Batch whole = records.next();
    if (whole == null) {
      return null;
    }
    Batch.Builder batch = new Batch.Builder(null);
    for (int i = 0; i < whole.size(); i++) {
      Map<?, ?> record = (Map<?, ?>) whole.row(i)[0];
      batch.add(columns.stream().map(column -> record.get(column.name())).toArray(), whole.line(i));
    }
    return batch.build();
  }

  @Override
  public boolean isProduced() {
    return false;
  }

  @Override
  public void close() {
    records.close();
  }
}
