package dev.sluice.jdbc.load;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A constraint of a DuckDB table. Breaking one costs the whole transaction, so staged rows are held
 * against it by a query beforehand.
 *
 * @param expression the condition of a check
 * @param parent the table that a foreign key refers to
 */
record DuckDbConstraint(
    String type,
    List<String> columns,
    @Nullable String expression,
    @Nullable String parent,
    List<String> parentColumns) {
  /** Unique keys come last, so that a row which is refused anyway takes no other row's key. */
  private static final String QUERY =
      """
      select constraint_type, constraint_column_names, expression, referenced_table, referenced_column_names
      from duckdb_constraints() where (database_name, schema_name, table_name) = (?, ?, ?)
      order by constraint_type in ('PRIMARY KEY', 'UNIQUE'), constraint_index""";

  static List<DuckDbConstraint> of(Sql sql, List<String> path) throws SQLException {
    return sql.query(
        QUERY,
        row ->
            new DuckDbConstraint(
                row.getString(1), names(row, 2), row.getString(3), row.getString(4), names(row, 5)),
        path.toArray());
  }

  private static List<String> names(ResultSet row, int column) throws SQLException {
    return Stream.of((Object[]) row.getArray(column).getArray())
        .map(String::valueOf)
        .distinct()
        .toList();
  }

  boolean isPrimaryKey() {
    return type.equals("PRIMARY KEY");
  }

  /**
   * A condition that holds for the staged rows, called s, that break it, where that can be told.
   */
  Optional<String> brokenWhen(Sql sql, Plan plan, String staged) {
    if (plan.mode() == Mode.DELETE || !plan.names().containsAll(columns)) {
      return Optional.empty();
    }
    String filled = sql.each(columns, "s.%s is not null", " and ");
    return switch (type) {
      case "NOT NULL" -> Optional.of("not (" + filled + ")");
      case "CHECK" -> Optional.of("not (" + expression + ")");
      case "FOREIGN KEY" -> lacksParent(sql, plan.table()).map(orphan -> filled + " and " + orphan);
      default -> repeatsKey(sql, plan, staged);
    };
  }

  private Optional<String> lacksParent(Sql sql, Table table) {
    if (parent == null || parent.equalsIgnoreCase(table.name())) {
      return Optional.empty();
    }
    List<String> path = List.of(table.path().get(0), table.path().get(1), parent);
    String match =
        IntStream.range(0, columns.size())
            .mapToObj(
                i -> "t." + sql.quote(parentColumns.get(i)) + " = s." + sql.quote(columns.get(i)))
            .collect(Collectors.joining(" and "));
    return Optional.of(
        "not exists (select 1 from " + sql.qualified(path) + " t where " + match + ")");
  }

  private Optional<String> repeatsKey(Sql sql, Plan plan, String staged) {
    String match = sql.each(columns, "t.%s = s.%s", " and ");
    if (plan.mode().isKeyed()) {
      if (columns.containsAll(plan.keys())) {
        return Optional.empty();
      }
      match += " and (" + sql.each(plan.keys(), "t.%s is distinct from s.%s", " or ") + ")";
    }
    return Optional.of(
        "(exists (select 1 from %1$s t where %2$s) or exists (select 1 from %3$s t where %2$s and t.%4$s < s.%4$s))"
            .formatted(plan.table().sql(), match, staged, Stage.NUMBER));
  }

  /** What is wrong with a row that has these values in the constraint's columns. */
  String fault(String values) {
    return switch (type) {
      case "NOT NULL" -> "a value is needed";
      case "CHECK" -> values + " fails the check " + expression;
      case "FOREIGN KEY" -> values + " is not in table \"" + parent + "\"";
      default -> values + " is a duplicate key";
    };
  }
}
