package dev.sluice.nodes.core.parser;

import dev.sluice.api.value.Fields;
import dev.sluice.api.value.Undefined;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The rows read from CSV text. They are kept as arrays, which take a fraction of an object's room.
 */
final class CsvTable {
  private final Csv options;
  private final List<String> names;
  private final boolean numbersColumns;
  private final List<@Nullable Object[]> rows = new ArrayList<>();
  private boolean hasSurplusCells;

  /** Without names, the columns are col1, col2 and so on. */
  CsvTable(Csv options, List<String> names) {
    this.options = options;
    // Paths have interned keys too, so that a look-up rarely compares characters.
    this.names =
        names.stream().map(String::intern).collect(Collectors.toCollection(ArrayList::new));
    this.numbersColumns = names.isEmpty();
  }

  /** Adds the scanner's remaining lines, except those that give no value. */
  void read(CsvScanner scanner) {
    while (scanner.hasNext()) {
      List<@Nullable String> cells = scanner.next();
      int width = width(cells);
      if (width > 0) {
        add(cells, width);
      }
    }
  }

  /** How many of a line's cells count. */
  private int width(List<@Nullable String> cells) {
    int last = cells.size() - 1;
    String cell = cells.get(last);
    if (options.isLegacy()) {
      if (last == 0 && cell == null) {
        cells.set(0, "");
      }
      return cells.size();
    }
    boolean endsEmpty = cell == null || (cell.isEmpty() && !options.includeEmptyStrings());
    return endsEmpty ? last : cells.size();
  }

  private void add(List<@Nullable String> cells, int width) {
    while (numbersColumns && names.size() < width) {
      names.add("col" + (names.size() + 1));
    }
    hasSurplusCells |= width > names.size() && cells.get(names.size()) != null;
    @Nullable Object[] row =
        new Object[options.isLegacy() ? Math.min(width, names.size()) : names.size()];
    boolean hasValue = false;
    for (int i = 0; i < row.length; i++) {
      row[i] = names.get(i).isEmpty() ? Undefined.VALUE : value(i < width ? cells.get(i) : null);
      hasValue |= row[i] != Undefined.VALUE;
    }
    if (hasValue) {
      rows.add(row);
    }
  }

  private @Nullable Object value(@Nullable String cell) {
    if (cell == null) {
      return options.includeNullValues() ? null : Undefined.VALUE;
    }
    if (cell.isEmpty()) {
      return options.includeEmptyStrings() ? cell : Undefined.VALUE;
    }
    return options.strings() ? CsvNumbers.read(cell, options.spec()) : cell;
  }

  int size() {
    return rows.size();
  }

  /** Whether a row had more cells than there are names. */
  boolean hasSurplusCells() {
    return hasSurplusCells;
  }

  /** The value for {@code msg.columns}. */
  String columns() {
    return options.spec().list(names);
  }

  Map<String, Object> object(int index) {
    @Nullable Object[] row = rows.get(index);
    Map<String, Object> object = new Fields();
    for (int i = 0; i < row.length; i++) {
      if (row[i] != Undefined.VALUE) {
        object.put(names.get(i), row[i]);
      }
    }
    return object;
  }

  List<Object> objects() {
    List<Object> objects = new ArrayList<>(rows.size());
    for (int i = 0; i < rows.size(); i++) {
      objects.add(object(i));
    }
    return objects;
  }
}
