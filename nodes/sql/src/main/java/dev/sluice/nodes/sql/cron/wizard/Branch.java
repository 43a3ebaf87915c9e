package dev.sluice.nodes.sql.cron.wizard;

import dev.sluice.api.rows.Column;
import dev.sluice.nodes.sql.cron.config.ValueType;
import java.util.List;

/**
 * One select of a config that is being made, and those below it.
 *
 * @param joins what ties its rows to the parent's; none for the root
 * @param order the primary key, which makes the output repeatable
 */
record Branch(
    Table table,
    List<Join> joins,
    List<Column> columns,
    List<String> order,
    List<Branch> children) {

  /** A column that must equal one of the parent's. */
  record Join(String column, Column referred, ValueType type) {}
}
