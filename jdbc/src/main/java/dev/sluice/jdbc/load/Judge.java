package dev.sluice.jdbc.load;

import dev.sluice.api.rows.Batch;
import dev.sluice.api.rows.Column;
import dev.sluice.api.rows.ColumnType.Kind;
import dev.sluice.api.rows.RowSource;
import dev.sluice.api.rows.Utf8Cells;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Judges the types of some columns of rows by their values. */
final class Judge {
  private final List<Column> columns;
  private final Map<Integer, Evidence> evidence = new LinkedHashMap<>();

  Judge(List<Column> columns) {
    this.columns = columns;
  }

  /** Has the column at that index judged from now on. */
  void include(int index, Evidence soFar) {
    evidence.put(index, soFar);
  }

  /** The evidence on each judged column, by its index. */
  Map<Integer, Evidence> evidence() {
    return evidence;
  }

  /** Whether further rows can change a type. */
  boolean isOpen() {
    return !evidence.values().stream().allMatch(Evidence::isFinal);
  }

  /** The judged columns that have had no value yet. */
  Set<Integer> withoutValues() {
    return evidence.entrySet().stream()
        .filter(entry -> entry.getValue().isEmpty())
        .map(Map.Entry::getKey)
        .collect(Collectors.toSet());
  }

  void see(Batch batch) {
    evidence.forEach((index, seen) -> see(batch, index, seen));
  }

  private void see(Batch batch, int index, Evidence seen) {
    boolean untyped = columns.get(index).type().kind() == Kind.UNTYPED;
    Utf8Cells cells = batch.cells();
    if (untyped && cells != null) {
      seeUntyped(cells, index, seen);
      return;
    }
    for (int i = 0; i < batch.size() && !seen.isFinal(); i++) {
      Object value = batch.row(i)[index];
      if (untyped && value instanceof String text) {
        seen.seeUntyped(text);
      } else if (value != null) {
        seen.see(value);
      }
    }
  }

  private void seeUntyped(Utf8Cells cells, int index, Evidence seen) {
    for (int cell = index; cell < cells.size() && !seen.isFinal(); cell += columns.size()) {
      if (!cells.isNull(cell)) {
        seen.seeUntyped(cells.bytes(), cells.start(cell), cells.end(cell));
      }
    }
  }

  /** Reads on for as long as that can change a type. */
  void seeAll(RowSource rows) {
    Batch batch;
    while (isOpen() && (batch = rows.next()) != null) {
      see(batch);
    }
  }

  /** A column with its judged type, or with its own if it is not judged. */
  Column verdict(int index) {
    Evidence seen = evidence.get(index);
    return seen == null ? columns.get(index) : new Column(columns.get(index).name(), seen.type());
  }

  List<Column> verdicts() {
    return IntStream.range(0, columns.size()).mapToObj(this::verdict).toList();
  }
}
