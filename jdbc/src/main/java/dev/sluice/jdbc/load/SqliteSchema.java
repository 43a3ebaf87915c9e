package dev.sluice.jdbc.load;

import dev.sluice.api.rows.ColumnType;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Tables in SQLite. */
final class SqliteSchema extends Schema {
  /** It has no dates or truth values, so text that looks like one gains nothing by a type. */
  private static final Capacity CAPACITY =
      new Capacity(List.of(Evidence.DOUBLE_DIGITS), Evidence.DOUBLE_DIGITS, Set.of());

  private record Field(String name, boolean inKey, boolean computed) {
    static Field of(ResultSet row) throws SQLException {
      return new Field(row.getString("name"), row.getInt("pk") > 0, row.getInt("hidden") > 1);
    }
  }

  SqliteSchema(Sql sql) {
    super(sql);
  }

  @Override
  Optional<Table> find(TableName name) throws SQLException {
    String schema = name.schema().map(part -> sql.quote(part.name()) + ".").orElse("");
    List<Field> fields =
        sql.query(
            "pragma " + schema + "table_xinfo(" + sql.quote(name.table().name()) + ")", Field::of);
    if (fields.isEmpty()) {
      return Optional.empty();
    }
    List<String> path = name.parts().stream().map(TableName.Part::name).toList();
    List<String> computed = fields.stream().filter(Field::computed).map(Field::name).toList();
    List<TableColumn> columns =
        sql.dialect().tableColumns(sql.connection(), sql.qualified(path)).stream()
            .map(column -> TableColumn.of(column, computed.contains(column.name())))
            .toList();
    List<String> key = fields.stream().filter(Field::inKey).map(Field::name).toList();
    return Optional.of(new Table(sql, path, columns, key, Set.of()));
  }

  @Override
  Capacity capacity() {
    return CAPACITY;
  }

  /**
   * The words REAL and TEXT give a column that affinity. A plain DECIMAL would keep 3.00 as the
   * integer 3, of which half is 1.
   */
  @Override
  String typeName(ColumnType type, boolean key) {
    return switch (type.kind()) {
      case TEXT, UNTYPED, ANY, OTHER -> "TEXT";
      case BOOLEAN -> "BOOLEAN";
      case INTEGER -> "INTEGER";
      case DECIMAL -> decimal("DECIMAL REAL", type);
      case FLOAT -> "REAL";
      case DATE -> "DATE";
      case TIME -> "TIME";
      case TIMESTAMP -> "TIMESTAMP";
      case TIMESTAMP_WITH_ZONE -> "TIMESTAMPTZ";
      case BYTES -> "BLOB";
      case JSON -> "JSON TEXT";
    };
  }

  @Override
  List<String> companions(Table table) throws SQLException {
    return sql.texts(
        "select sql from sqlite_master where type in ('index', 'trigger') and sql is not null and lower(tbl_name) = lower(?)",
        table.name());
  }
}
