package dev.sluice.jdbc.load;

import dev.sluice.api.rows.Column;
import dev.sluice.api.rows.ColumnType;
import dev.sluice.api.rows.ColumnType.Kind;
import dev.sluice.jdbc.load.Table.Trait;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Tables in MariaDB and MySQL, where DDL commits, and so runs on a second connection. */
final class MariaDbSchema extends Schema {
  private static final int NO_SUCH_TABLE = 1146;
  private static final int LOCK_TIMEOUT = 1205;

  /** The characters of four bytes that fit in an index entry, and in all of a row's varchars. */
  private static final int KEY_CHARACTERS = 760;

  private static final int ROW_CHARACTERS = 12_000;
  private static final Capacity CAPACITY =
      new Capacity(List.of(18, 38, 65), 30, Set.of(Kind.DATE, Kind.TIMESTAMP));

  private static final String ENGINE =
      """
      select t.table_type, e.transactions
      from information_schema.tables t left join information_schema.engines e on e.engine = t.engine
      where t.table_schema = coalesce(nullif(?, ''), database()) and t.table_name = ?""";

  private record Field(String name, String type, boolean inKey, boolean computed) {
    static Field of(ResultSet row) throws SQLException {
      boolean computed = row.getString("Extra").matches("(VIRTUAL|STORED) GENERATED.*");
      return new Field(
          row.getString("Field"),
          row.getString("Type"),
          row.getString("Key").equals("PRI"),
          computed);
    }
  }

  MariaDbSchema(Sql sql) {
    super(sql);
  }

  @Override
  Optional<Table> find(TableName name) throws SQLException {
    List<String> path = name.parts().stream().map(TableName.Part::name).toList();
    List<Field> fields;
    try {
      fields = sql.query("show columns from " + sql.qualified(path), Field::of);
    } catch (SQLException e) {
      if (e.getErrorCode() == NO_SUCH_TABLE) {
        return Optional.empty();
      }
      throw e;
    }
    List<String> key = fields.stream().filter(Field::inKey).map(Field::name).toList();
    return Optional.of(new Table(sql, path, columns(path, fields), key, traits(name)));
  }

  /** A query that was run, and not just prepared, would lock the table against new columns. */
  private List<TableColumn> columns(List<String> path, List<Field> fields) throws SQLException {
    String names = sql.list(fields.stream().map(Field::name).toList());
    // The comment keeps the driver from answering out of its cache once the table has changed.
    String query =
        "select %s from %s /* %s */".formatted(names, sql.qualified(path), fields.hashCode());
    try (PreparedStatement statement = sql.connection().prepareStatement(query)) {
      List<Column> typed = sql.dialect().columns(statement.getMetaData());
      List<TableColumn> columns = new ArrayList<>();
      for (int i = 0; i < fields.size(); i++) {
        Field field = fields.get(i);
        columns.add(
            new TableColumn(field.name(), typed.get(i).type(), field.type(), field.computed()));
      }
      return columns;
    }
  }

  private Set<Trait> traits(TableName name) throws SQLException {
    String schema = name.schema().map(TableName.Part::name).orElse("");
    return sql.query(ENGINE, MariaDbSchema::traits, schema, name.table().name()).stream()
        .findFirst()
        .orElse(Set.of());
  }

  private static Set<Trait> traits(ResultSet row) throws SQLException {
    if (row.getString(1).equals("VIEW")) {
      return Set.of(Trait.NO_BULK);
    }
    return "NO".equals(row.getString(2)) ? Set.of(Trait.NO_TRANSACTIONS) : Set.of();
  }

  @Override
  Capacity capacity() {
    return CAPACITY;
  }

  @Override
  boolean isTransactional() {
    return false;
  }

  @Override
  String typeName(ColumnType type, boolean key) {
    return switch (type.kind()) {
      case TEXT -> type.size() == ColumnType.OPEN ? "longtext" : sized("varchar", type.size());
      case UNTYPED, ANY, OTHER -> "longtext";
      case BOOLEAN -> "boolean";
      case INTEGER -> integer(type);
      case DECIMAL -> decimal("decimal", type);
      case FLOAT -> type.size() == Float.SIZE ? "float" : "double";
      case DATE -> "date";
      case TIME -> sized("time", microDigits(type));
      // TIMESTAMP ends in 2038, so an instant is kept as a DATETIME in UTC.
      case TIMESTAMP, TIMESTAMP_WITH_ZONE -> sized("datetime", microDigits(type));
      case BYTES -> "longblob";
      case JSON -> "json";
    };
  }

  /** Keeps within the limits on the width of a key and of a row. */
  @Override
  List<String> definitions(List<Column> columns, List<String> keys) throws SQLException {
    List<String> definitions = new ArrayList<>();
    int characters = 0;
    for (Column column : columns) {
      ColumnType type = column.type();
      int length = type.kind() == Kind.TEXT ? Math.max(type.size(), 0) : 0;
      if (keys.contains(column.name())) {
        definitions.add(keyDefinition(column, KEY_CHARACTERS / keys.size()));
      } else if (characters + length > ROW_CHARACTERS) {
        definitions.add(definition(new Column(column.name(), ColumnType.TEXT), false));
      } else {
        characters += length;
        definitions.add(definition(column, false));
      }
    }
    return definitions;
  }

  /** The usual collations would make one key of a, A and ä. */
  private String keyDefinition(Column column, int share) throws SQLException {
    int size =
        column.type().size() == ColumnType.OPEN
            ? share
            : Math.min(column.type().size(), KEY_CHARACTERS);
    String name = sql.quote(column.name());
    return switch (column.type().kind()) {
      case TEXT, JSON, OTHER ->
          "%s %s collate %s not null".formatted(name, sized("varchar", size), exactCollation());
      case BYTES -> name + " " + sized("varbinary", size) + " not null";
      default -> definition(column, true);
    };
  }

  private String exactCollation() throws SQLException {
    boolean mariaDb = sql.texts("select version()").get(0).contains("MariaDB");
    return mariaDb ? "utf8mb4_nopad_bin" : "utf8mb4_0900_bin";
  }

  @Override
  void createTable(String table, String body) throws SQLException {
    // Naming the character set would also replace the database's collation.
    boolean unicode = sql.texts("select @@character_set_database").contains("utf8mb4");
    String options = unicode ? "" : " character set utf8mb4";
    define(
        MariaDbLoading.WIDE_ROWS
            + "create table if not exists "
            + table
            + " ("
            + body
            + ")"
            + options);
  }

  @Override
  void addColumns(Table table, List<Column> columns) throws SQLException {
    String alter =
        "alter table "
            + table.sql()
            + " add "
            + String.join(", add ", definitions(columns, List.of()));
    try {
      define("set session lock_wait_timeout = 3", alter);
    } catch (SQLException e) {
      if (e.getErrorCode() == LOCK_TIMEOUT) {
        throw sql.session().failure(e).withHint(Reshaper.inUse(table));
      }
      throw e;
    }
  }
}
