package dev.sluice.api.rows;

import java.util.List;

/** A column of rows or of a table. */
public record Column(String name, ColumnType type) {
  public static List<String> names(List<Column> columns) {
    return columns.stream().map(Column::name).toList();
  }
}
