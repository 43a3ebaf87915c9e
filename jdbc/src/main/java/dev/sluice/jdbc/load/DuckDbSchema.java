package dev.sluice.jdbc.load;

import dev.sluice.api.rows.Column;
import dev.sluice.api.rows.ColumnType;
import dev.sluice.api.rows.ColumnType.Kind;
import dev.sluice.jdbc.load.Table.Trait;
import java.sql.SQLException;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Tables in DuckDB. */
final class DuckDbSchema extends Schema {
  private static final int MICRO_DIGITS = 6;
  private static final Capacity CAPACITY =
      new Capacity(List.of(18, 38), 37, Set.of(Kind.BOOLEAN, Kind.DATE, Kind.TIMESTAMP));

  /**
   * Asking for a table that is not there would cost the transaction. One qualifier may be either.
   */
  private static final String FIND =
      """
      select database_name, schema_name, table_name, is_view
      from (select database_name, schema_name, table_name, temporary, false as is_view from duckdb_tables()
        union all select database_name, schema_name, view_name, temporary, true from duckdb_views() where not internal)
      where lower(table_name) = lower($1) and case
        when $2 = '' then temporary or (database_name = current_database() and schema_name = current_schema())
        when $3 <> '' then lower(database_name) = lower($3) and lower(schema_name) = lower($2)
        else (database_name = current_database() and lower(schema_name) = lower($2))
          or (lower(database_name) = lower($2) and schema_name = 'main') end
      order by temporary desc limit 1""";

  private static final String HAS_UNIQUE_INDEX =
      "select 1 from duckdb_indexes() where is_unique and (database_name, schema_name, table_name) = (?, ?, ?)";

  private record Found(List<String> path, boolean isView) {}

  DuckDbSchema(Sql sql) {
    super(sql);
  }

  @Override
  Optional<Table> find(TableName name) throws SQLException {
    List<Found> found =
        sql.query(
            FIND,
            row ->
                new Found(
                    List.of(row.getString(1), row.getString(2), row.getString(3)),
                    row.getBoolean(4)),
            name.table().name(),
            name.schema().map(TableName.Part::name).orElse(""),
            name.catalog().map(TableName.Part::name).orElse(""));
    return found.isEmpty() ? Optional.empty() : Optional.of(describe(found.get(0)));
  }

  private Table describe(Found found) throws SQLException {
    List<String> path = found.path();
    List<TableColumn> columns = columns(sql.qualified(path));
    List<DuckDbConstraint> constraints = DuckDbConstraint.of(sql, path);
    List<String> key =
        constraints.stream()
            .filter(DuckDbConstraint::isPrimaryKey)
            .flatMap(each -> each.columns().stream())
            .toList();
    Set<Trait> traits = EnumSet.noneOf(Trait.class);
    if (found.isView()) {
      traits.add(Trait.NO_BULK);
    }
    if (!constraints.isEmpty() || !sql.texts(HAS_UNIQUE_INDEX, path.toArray()).isEmpty()) {
      traits.add(Trait.CONSTRAINED);
    }
    return new Table(sql, path, columns, key, traits);
  }

  /** Only the description has an enum's labels. */
  private List<TableColumn> columns(String table) throws SQLException {
    List<Column> typed = sql.dialect().tableColumns(sql.connection(), table);
    List<String> types = sql.query("describe " + table, row -> row.getString("column_type"));
    return IntStream.range(0, typed.size())
        .mapToObj(
            i -> new TableColumn(typed.get(i).name(), typed.get(i).type(), types.get(i), false))
        .toList();
  }

  @Override
  Capacity capacity() {
    return CAPACITY;
  }

  @Override
  String typeName(ColumnType type, boolean key) {
    return switch (type.kind()) {
      case TEXT, UNTYPED, ANY, OTHER -> "varchar";
      case BOOLEAN -> "boolean";
      case INTEGER -> integer(type);
      case DECIMAL -> decimal("decimal", type);
      case FLOAT -> type.size() == Float.SIZE ? "float" : "double";
      case DATE -> "date";
      case TIME -> "time";
      case TIMESTAMP -> type.scale() > MICRO_DIGITS ? "timestamp_ns" : "timestamp";
      case TIMESTAMP_WITH_ZONE -> "timestamptz";
      case BYTES -> "blob";
      case JSON -> "json";
    };
  }

  /** The driver names an enum without its labels. */
  @Override
  String declaration(ColumnType type, boolean key) throws SQLException {
    String declared = super.declaration(type, key);
    return declared.equals("ENUM") ? "varchar" : declared;
  }

  /** ALTER cannot change a column that has an index. */
  @Override
  List<String> companions(Table table) throws SQLException {
    return sql.texts(
        "select sql from duckdb_indexes() where (database_name, schema_name, table_name) = (?, ?, ?)",
        table.path().toArray());
  }
}
