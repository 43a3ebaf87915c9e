package dev.sluice.nodes.sql.cron;

import dev.sluice.api.rows.Column;
import dev.sluice.api.rows.ColumnType;
import dev.sluice.nodes.sql.cron.config.CronConfig;
import dev.sluice.nodes.sql.cron.config.Select;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Describes the tree output in JSON Schema. An object's properties are in the order of the values
 * in a line of the text output.
 *
 * @param columns those of each select, by its number
 */
record TreeSchema(CronConfig config, List<List<Column>> columns) {
  Map<String, Object> document() {
    List<Map<String, Object>> roots =
        config.childrenOf(Select.NO_PARENT).stream().map(this::row).toList();
    Map<String, Object> document = new LinkedHashMap<>();
    document.put("$schema", "https://json-schema.org/draft/2020-12/schema");
    document.putAll(arrayOf(roots.size() == 1 ? roots.get(0) : Map.of("anyOf", roots)));
    return document;
  }

  private static Map<String, Object> arrayOf(Map<String, Object> items) {
    Map<String, Object> array = new LinkedHashMap<>();
    array.put("type", "array");
    array.put("items", items);
    return array;
  }

  private Map<String, Object> row(Select select) {
    List<Column> own = columns.get(select.number());
    List<Select> children = config.childrenOf(select.number());
    List<String> keys = TreeKeys.of(own, children);
    Map<String, Object> properties = new LinkedHashMap<>();
    own.forEach(column -> properties.put(keys.get(properties.size()), value(column.type())));
    children.forEach(child -> properties.put(keys.get(properties.size()), arrayOf(row(child))));

    Map<String, Object> row = new LinkedHashMap<>();
    row.put("title", select.name());
    row.put("description", "A row of select." + select.number());
    row.put("type", "object");
    row.put("properties", properties);
    row.put("required", keys);
    return row;
  }

  /** Any value may be null, as drivers do not know what a join or an expression gives. */
  private static Map<String, Object> value(ColumnType type) {
    Map<String, Object> value = new LinkedHashMap<>();
    jsonType(type.kind()).ifPresent(name -> value.put("type", List.of(name, "null")));
    switch (type.kind()) {
      case DATE -> value.put("format", "date");
      case TIMESTAMP_WITH_ZONE -> value.put("format", "date-time");
      case TIMESTAMP -> value.put("format", "date-time-local");
      case TIME -> value.put("format", "time-local");
      case BYTES -> value.put("contentEncoding", "base64");
      default -> {}
    }
    return value;
  }

  private static Optional<String> jsonType(ColumnType.Kind kind) {
    return switch (kind) {
      case ANY, JSON -> Optional.empty();
      case BOOLEAN -> Optional.of("boolean");
      case INTEGER -> Optional.of("integer");
      case DECIMAL, FLOAT -> Optional.of("number");
      case UNTYPED, TEXT, DATE, TIME, TIMESTAMP, TIMESTAMP_WITH_ZONE, BYTES, OTHER ->
          Optional.of("string");
    };
  }
}
