package dev.sluice.nodes.network.pages;

import dev.sluice.api.Suggestions;
import dev.sluice.api.rows.Batch;
import dev.sluice.api.rows.Column;
import dev.sluice.api.rows.ColumnType;
import dev.sluice.api.rows.RowSource;
import dev.sluice.api.value.Values;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The records of some pages, as rows whose one cell is an object. */
final class Records implements RowSource {

  private static final List<Column> WHOLE = List.of(new Column("record", ColumnType.ANY));

  private final Pager pager;
  private final long enough;
  private final List<String> expected;
  private final Set<String> fields = new LinkedHashSet<>();
  private Iterator<?> page = Collections.emptyIterator();
  private long rows;
  private long number;

  /**
   * Ends with the page that brings the number of rows to {@code enough}.
   *
   * @param expected fields that at least one of the records must have
   */
  Records(Pager pager, long enough, List<String> expected) {
    this.pager = pager;
    this.enough = enough;
    this.expected = expected;
    number = pager.rows();
  }

  /** Those of the records read so far, in the order of first appearance. */
  List<String> fields() {
    return List.copyOf(fields);
  }

  @Override
  public List<Column> columns() {
    return WHOLE;
  }

  @Override
  public @Nullable Batch next() {
    while (!page.hasNext() && pager.hasMore() && rows < enough) {
      page = pager.next().iterator();
    }
    if (!page.hasNext() && rows > 0) {
      requireExpectedFields();
    }
    Batch.Builder batch = new Batch.Builder(null);
    while (page.hasNext() && !batch.isFull()) {
      Map<String, Object> record = asObject(page.next());
      fields.addAll(record.keySet());
      batch.add(new Object[] {record}, ++number);
      rows++;
    }
    return batch.build();
  }

  private void requireExpectedFields() {
    for (String name : expected) {
      if (!fields.contains(name)) {
        throw Part.COLUMNS.missing(
            "No record has the field \"" + name + "\"." + Suggestions.forName(name, fields));
      }
    }
  }

  private static Map<String, Object> asObject(@Nullable Object record) {
    if (record instanceof Map<?, ?> object) {
      return Values.object(object);
    }
    return new LinkedHashMap<>(Collections.singletonMap("value", record));
  }

  @Override
  public void close() {}
}
