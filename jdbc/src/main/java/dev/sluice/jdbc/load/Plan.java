package dev.sluice.jdbc.load;

import dev.sluice.api.FlowException;
import dev.sluice.api.Suggestions;
import dev.sluice.api.rows.Column;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Which values of the rows go to which columns of a table.
 *
 * @param keys the names of the columns that identify a row
 */
record Plan(Table table, Mode mode, List<Pairing> pairings, List<String> keys) {
  /** The column of the rows at an index, and the column of the table that takes its values. */
  record Pairing(int index, Column from, TableColumn to) {}

  /**
   * Matches the columns by name.
   *
   * @throws FlowException if the rows and the table do not go together
   */
  static Plan of(WriteRequest request, List<Column> columns, Table table, Schema schema) {
    Mode mode = request.mode();
    List<String> keys = keys(request, table, schema);
    Map<String, Pairing> pairings = new LinkedHashMap<>();
    for (int i = 0; i < columns.size(); i++) {
      Column from = columns.get(i);
      Optional<TableColumn> match = table.column(schema.clip(from.name()));
      if (mode == Mode.DELETE && !match.map(to -> keys.contains(to.name())).orElse(false)) {
        continue;
      }
      TableColumn to =
          match.orElseThrow(() -> lacking(table, from.name(), " To add it, set addColumns: true."));
      if (to.generated() && (mode.inserts() || !keys.contains(to.name()))) {
        throw new FlowException(
            "Table %s computes its column \"%s\" by itself. Leave that out of the rows."
                .formatted(table, to.name()));
      }
      Pairing twin = pairings.put(to.name(), new Pairing(i, from, to));
      if (twin != null) {
        throw twins(twin.from().name(), from.name(), to.name());
      }
    }
    for (String key : keys) {
      if (!pairings.containsKey(key)) {
        throw lackingKey(key, columns);
      }
    }
    if (mode == Mode.UPDATE && pairings.size() == keys.size()) {
      throw new FlowException("The rows have only their keys, so there is nothing to update.");
    }
    return new Plan(table, mode, List.copyOf(pairings.values()), keys);
  }

  /** Appends rows that have the table's columns in the table's order. */
  static Plan allColumns(Table table, List<Column> columns) {
    List<Pairing> pairings =
        IntStream.range(0, columns.size())
            .mapToObj(i -> new Pairing(i, columns.get(i), table.columns().get(i)))
            .toList();
    return new Plan(table, Mode.APPEND, pairings, List.of());
  }

  private static List<String> keys(WriteRequest request, Table table, Schema schema) {
    if (!request.keys().isEmpty() || !request.mode().isKeyed()) {
      return request.keys().stream()
          .map(
              key ->
                  table.column(schema.clip(key)).orElseThrow(() -> lacking(table, key, "")).name())
          .distinct()
          .toList();
    }
    if (table.primaryKey().isEmpty()) {
      throw new FlowException(
          "Table %s has no primary key. Name the columns that identify a row in \"keys\"."
              .formatted(table));
    }
    return table.primaryKey();
  }

  private static FlowException lacking(Table table, String name, String remedy) {
    String suggestion = Suggestions.forName(name, TableColumn.names(table.columns()));
    return new FlowException(
        "Table %s has no column \"%s\".%s%s".formatted(table, name, suggestion, remedy));
  }

  static FlowException lackingKey(String key, List<Column> columns) {
    return new FlowException(
        "The rows lack the key \"" + key + "\"." + Suggestions.forName(key, Column.names(columns)));
  }

  static FlowException twins(String first, String second, String column) {
    return new FlowException(
        "The columns \"%s\" and \"%s\" would both be the table's column \"%s\". Rename one with a map step."
            .formatted(first, second, column));
  }

  List<TableColumn> columns() {
    return pairings.stream().map(Pairing::to).toList();
  }

  List<String> names() {
    return TableColumn.names(columns());
  }

  /** The columns that are written but are not keys. */
  List<String> others() {
    return names().stream().filter(name -> !keys.contains(name)).toList();
  }
}
