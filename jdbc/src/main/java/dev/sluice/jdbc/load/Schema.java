package dev.sluice.jdbc.load;

import dev.sluice.api.rows.Column;
import dev.sluice.api.rows.ColumnType;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** How one kind of database describes, makes and changes tables. */
abstract class Schema {
  /** What can be written in SQL without quotes, unless it is a keyword. */
  private static final Pattern PLAIN_NAME = Pattern.compile("[\\p{L}_][\\p{L}\\p{N}_$]*");

  final Sql sql;

  Schema(Sql sql) {
    this.sql = sql;
  }

  abstract Optional<Table> find(TableName name) throws SQLException;

  abstract Capacity capacity();

  /** This database's nearest type, for one that its {@link Capacity} settles. */
  abstract String typeName(ColumnType type, boolean key) throws SQLException;

  /** Whether making and changing tables is part of the transaction. */
  boolean isTransactional() {
    return true;
  }

  /** What the database makes of a name that is written without quotes. */
  String foldPlain(String name) {
    return name;
  }

  /** The name under which SQL without quotes will find a new table or column. */
  final String fold(String name) {
    return PLAIN_NAME.matcher(name).matches() ? foldPlain(name) : name;
  }

  /** As much of a name as the database keeps. */
  String clip(String name) {
    return name;
  }

  /**
   * Keeps other runs from making this table, and tells whether it may have waited for one that did.
   */
  boolean reserve(TableName name) throws SQLException {
    return false;
  }

  /** A type keeps its declaration within its own kind of database. */
  String declaration(ColumnType type, boolean key) throws SQLException {
    ColumnType.Declared declared = type.declared();
    boolean own = declared != null && declared.dialect().equals(sql.dialect().name());
    return declared != null && own ? declared.sql() : typeName(type, key);
  }

  /** Each column's name and type. */
  List<String> definitions(List<Column> columns, List<String> keys) throws SQLException {
    List<String> definitions = new ArrayList<>();
    for (Column column : columns) {
      definitions.add(definition(column, keys.contains(column.name())));
    }
    return definitions;
  }

  final String definition(Column column, boolean key) throws SQLException {
    return sql.quote(column.name())
        + " "
        + declaration(column.type(), key)
        + (key ? " not null" : "");
  }

  /** The names are taken as they are. */
  final void create(List<String> path, List<Column> columns, List<String> keys)
      throws SQLException {
    List<String> parts = new ArrayList<>(definitions(columns, keys));
    if (!keys.isEmpty()) {
      parts.add("primary key (" + sql.list(keys) + ")");
    }
    createTable(sql.qualified(path), String.join(", ", parts));
  }

  void createTable(String table, String body) throws SQLException {
    define("create table " + table + " (" + body + ")");
  }

  void addColumns(Table table, List<Column> columns) throws SQLException {
    for (String definition : definitions(columns, List.of())) {
      define("alter table " + table.sql() + " add " + definition);
    }
  }

  /** Gives columns new types in place, and tells whether the database can do that. */
  boolean retype(Table table, List<Column> columns) throws SQLException {
    return false;
  }

  /**
   * The statements that made a table's indexes and triggers, if it has to be made anew to be
   * changed.
   */
  List<String> companions(Table table) throws SQLException {
    return List.of();
  }

  final void drop(Table table) throws SQLException {
    define("drop table " + table.sql());
  }

  /** Runs DDL. Where that would commit the run's work, it does so on a second connection. */
  final void define(String... statements) throws SQLException {
    if (isTransactional()) {
      executeAll(sql, statements);
      return;
    }
    try (Connection aside = sql.session().openAside()) {
      executeAll(new Sql(sql.session(), aside), statements);
    }
  }

  private static void executeAll(Sql database, String... statements) throws SQLException {
    for (String statement : statements) {
      database.execute(statement);
    }
  }

  static String sized(String name, int size) {
    return name + "(" + size + ")";
  }

  static String decimal(String name, ColumnType type) {
    return name + "(" + type.size() + "," + type.scale() + ")";
  }

  /** The smallest of the standard integers that holds the type. */
  static String integer(ColumnType type) {
    if (type.size() == ColumnType.OPEN || type.size() > Integer.SIZE) {
      return "bigint";
    }
    return type.size() > Short.SIZE ? "integer" : "smallint";
  }

  /** The digits after the seconds, for a database that keeps microseconds at most. */
  static int microDigits(ColumnType type) {
    return type.scale() == ColumnType.OPEN ? 6 : Math.min(type.scale(), 6);
  }
}
