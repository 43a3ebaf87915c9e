package dev.sluice.nodes.print;

import dev.sluice.api.FlowException;
import dev.sluice.api.Message;
import dev.sluice.api.Scope;
import dev.sluice.api.Suggestions;
import dev.sluice.api.option.Expression;
import dev.sluice.api.rows.Batch;
import dev.sluice.api.rows.Column;
import dev.sluice.api.rows.ColumnType;
import dev.sluice.api.rows.Rows;
import dev.sluice.api.value.Values;
import dev.sluice.expressions.RowLayout;
import dev.sluice.nodes.print.store.DataRecord;
import dev.sluice.nodes.print.store.SetWriter;
import dev.sluice.nodes.print.store.SortKey;
import dev.sluice.nodes.print.store.Sorter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns the rows of one table into a data set. Records keep the order of their first rows. */
final class Mapper {
  private final Mapping mapping;
  private final Message message;
  private final Scope scope;
  private final List<String> rowNames;
  private final List<Column> columns;
  private final RowLayout layout;

  private record Row(long number, String place, List<Object> cells) {
    List<Object> toValues() {
      return List.of(number, place, cells);
    }

    static Row of(List<Object> values) {
      return new Row(
          (Long) values.get(0), (String) values.get(1), Values.array((List<?>) values.get(2)));
    }
  }

  Mapper(Mapping mapping, List<Column> rowColumns, Message message, Scope scope) {
    this.mapping = mapping;
    this.message = message;
    this.scope = scope;
    rowNames = Column.names(rowColumns);
    columns = new ArrayList<>(rowColumns);
    Stream.concat(mapping.details().keySet().stream(), mapping.fields().keySet().stream())
        .distinct()
        .filter(name -> !rowNames.contains(name))
        .forEach(name -> columns.add(new Column(name, ColumnType.ANY)));
    layout = new RowLayout(columns);
  }

  void map(Rows rows, Path folder) {
    try (SetWriter out = SetWriter.create(folder, Column.names(columns))) {
      if (mapping.groupBy().isEmpty()) {
        forEachRow(rows, row -> out.add(record(List.of(row))));
      } else {
        group(rows, folder, out);
      }
      out.complete();
    }
  }

  private static void forEachRow(Rows rows, Consumer<Row> action) {
    long number = 0;
    for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
      for (int i = 0; i < batch.size(); i++) {
        action.accept(new Row(number++, batch.place(i), Arrays.asList(batch.row(i))));
      }
    }
  }

  /** Sorts twice on disk, since a record's rows may lie anywhere in a file of any size. */
  private void group(Rows rows, Path folder, SetWriter out) {
    try (Sorter byKey = new Sorter(folder);
        Sorter byPosition = new Sorter(folder)) {
      forEachRow(rows, row -> byKey.add(keyOf(row), row.toValues()));
      byKey.forEachGroup(
          alike -> {
            List<Row> group = alike.stream().map(Row::of).toList();
            byPosition.add(new SortKey().add(group.get(0).number()).toBytes(), record(group));
          });
      byPosition.forEach(out::add);
    }
  }

  private byte[] keyOf(Row row) {
    SortKey key = new SortKey();
    boolean isEmpty = true;
    for (String name : mapping.groupBy()) {
      Object value = cell(row, name, "groupBy");
      isEmpty &= value == null || value.equals("");
      key.add(value);
    }
    if (isEmpty) {
      throw new FlowException(
          "%s: the row has no %s, so it belongs to no record. Fill that in on every row."
              .formatted(row.place(), String.join(" or ", mapping.groupBy())));
    }
    return key.toBytes();
  }

  /** The record's place in its file, and its cells. */
  private List<Object> record(List<Row> rows) {
    Row first = rows.get(0);
    Object[] cells = Arrays.copyOf(first.cells().toArray(), columns.size());
    mapping.details().forEach((name, names) -> cells[layout.find(name)] = details(rows, names));
    mapping
        .fields()
        .forEach(
            (name, expression) -> cells[layout.find(name)] = field(name, expression, cells, first));
    return new DataRecord(first.place(), cells).toValues();
  }

  /** A row with none of the columns, as an outer join gives it, adds no entry. */
  private List<Object> details(List<Row> rows, List<String> names) {
    List<Object> entries = new ArrayList<>();
    for (Row row : rows) {
      Map<String, Object> entry = new LinkedHashMap<>();
      names.forEach(name -> entry.put(name, cell(row, name, "details")));
      if (entry.values().stream().anyMatch(Objects::nonNull)) {
        entries.add(entry);
      }
    }
    return entries;
  }

  private @Nullable Object field(String name, Expression expression, Object[] cells, Row first) {
    try {
      return Values.copy(expression.evaluate(message, scope, layout.item(cells.clone())));
    } catch (FlowException e) {
      throw new FlowException(first.place() + ": field \"" + name + "\": " + e.getMessage(), e);
    }
  }

  private @Nullable Object cell(Row row, String name, String option) {
    int index = layout.find(name);
    if (index < 0 || index >= rowNames.size()) {
      throw new FlowException(
          "%s: there is no column \"%s\", which \"%s\" names.%s"
              .formatted(row.place(), name, option, Suggestions.forName(name, rowNames)));
    }
    return row.cells().get(index);
  }
}
