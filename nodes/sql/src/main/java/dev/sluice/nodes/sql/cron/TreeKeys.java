package dev.sluice.nodes.sql.cron;

import dev.sluice.api.rows.Column;
import dev.sluice.nodes.sql.cron.config.Select;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Names the keys of a select's objects in a tree. */
final class TreeKeys {
  private TreeKeys() {}

  /** The columns' names, then those of the selects below. A twin gets a number: {@code id_2}. */
  static List<String> of(List<Column> columns, List<Select> children) {
    List<String> wanted = new ArrayList<>(Column.names(columns));
    children.forEach(child -> wanted.add(child.name()));
    Set<String> keys = new LinkedHashSet<>();
    for (String name : wanted) {
      String key = name;
      for (int number = 2; keys.contains(key) || (number > 2 && wanted.contains(key)); number++) {
        key = name + "_" + number;
      }
      keys.add(key);
    }
    return List.copyOf(keys);
  }
}
