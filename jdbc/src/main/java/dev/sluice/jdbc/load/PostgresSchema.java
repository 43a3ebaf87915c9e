package dev.sluice.jdbc.load;

import dev.sluice.api.rows.Column;
import dev.sluice.api.rows.ColumnType;
import dev.sluice.api.rows.ColumnType.Kind;
import dev.sluice.jdbc.load.Table.Trait;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.StandardCharsets;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Tables in PostgreSQL. */
final class PostgresSchema extends Schema {
  private static final int NAME_BYTES = 63;
  private static final int MOST_SCALE = 16_383;
  private static final Pattern ASCII_CAPITALS = Pattern.compile("[A-Z]+");
  private static final Capacity CAPACITY =
      new Capacity(
          List.of(ColumnType.OPEN), MOST_SCALE, Set.of(Kind.BOOLEAN, Kind.DATE, Kind.TIMESTAMP));

  /** Unlike to_regclass, this sees a table that was committed while the run waited for its name. */
  private static final String DESCRIBE =
      """
      with found as (
        select c.oid, n.nspname, c.relname, c.relhastriggers,
          exists (select from pg_trigger g where g.tgrelid = c.oid and not g.tgisinternal) as own_triggers,
          c.relkind not in ('r', 'p') or c.relhasrules or c.relrowsecurity as no_bulk
        from pg_class c join pg_namespace n on n.oid = c.relnamespace,
          lateral (select coalesce(nullif(?::text[]::name[], '{}'), current_schemas(true)) as schemas,
            ?::text[]::name[] as names) wanted
        where c.relname = any(names) and n.nspname = any(schemas)
          and c.relkind in ('r', 'p', 'v', 'm', 'f') and n.nspname <> 'pg_catalog'
        order by array_position(schemas, n.nspname), array_position(names, c.relname) limit 1)
      select f.*, a.attname, format_type(a.atttypid, a.atttypmod) as type, a.attgenerated <> '' as computed,
        a.attnum = any(k.conkey) as in_key, not k.condeferrable as immediate,
        exists (select from pg_constraint where conrelid = f.oid and confrelid = f.oid) as recursive
      from found f
        join pg_attribute a on a.attrelid = f.oid and a.attnum > 0 and not a.attisdropped
        left join pg_constraint k on k.conrelid = f.oid and k.contype = 'p'
      order by a.attnum""";

  private record Attribute(
      List<String> path,
      Set<Trait> traits,
      String name,
      String type,
      boolean computed,
      boolean inKey) {}

  PostgresSchema(Sql sql) {
    super(sql);
  }

  @Override
  Optional<Table> find(TableName name) throws SQLException {
    String[] schemas = name.schema().map(this::spellings).orElse(new String[0]);
    List<Attribute> attributes =
        sql.query(DESCRIBE, PostgresSchema::attribute, schemas, spellings(name.table()));
    if (attributes.isEmpty()) {
      return Optional.empty();
    }
    // Selecting from the table itself would take a right that a loading user may lack.
    String nulls =
        attributes.stream()
            .map(each -> "null::" + each.type() + " as " + sql.quote(each.name()))
            .collect(Collectors.joining(", ", "(select ", ") nulls"));
    List<Column> typed = sql.dialect().tableColumns(sql.connection(), nulls);
    List<TableColumn> columns =
        IntStream.range(0, typed.size())
            .mapToObj(i -> TableColumn.of(typed.get(i), attributes.get(i).computed()))
            .toList();
    List<String> key = attributes.stream().filter(Attribute::inKey).map(Attribute::name).toList();
    return Optional.of(
        new Table(sql, attributes.get(0).path(), columns, key, attributes.get(0).traits()));
  }

  private String[] spellings(TableName.Part part) {
    return part.spellings(this::fold).toArray(String[]::new);
  }

  private static Attribute attribute(ResultSet row) throws SQLException {
    Set<Trait> traits = EnumSet.noneOf(Trait.class);
    Map<String, Trait> flags =
        Map.of(
            "no_bulk",
            Trait.NO_BULK,
            "relhastriggers",
            Trait.HAS_TRIGGERS,
            "own_triggers",
            Trait.OWN_TRIGGERS,
            "recursive",
            Trait.REFERS_TO_ITSELF,
            "immediate",
            Trait.IMMEDIATE_KEY);
    for (Map.Entry<String, Trait> flag : flags.entrySet()) {
      if (row.getBoolean(flag.getKey())) {
        traits.add(flag.getValue());
      }
    }
    List<String> path = List.of(row.getString("nspname"), row.getString("relname"));
    return new Attribute(
        path,
        traits,
        row.getString("attname"),
        row.getString("type"),
        row.getBoolean("computed"),
        row.getBoolean("in_key"));
  }

  @Override
  Capacity capacity() {
    return CAPACITY;
  }

  @Override
  String typeName(ColumnType type, boolean key) {
    return switch (type.kind()) {
      case TEXT -> type.size() == ColumnType.OPEN ? "text" : sized("varchar", type.size());
      case UNTYPED, ANY, OTHER -> "text";
      case BOOLEAN -> "boolean";
      case INTEGER -> integer(type);
      case DECIMAL ->
          type.size() == ColumnType.OPEN || type.scale() == ColumnType.OPEN
              ? "numeric"
              : decimal("numeric", type);
      case FLOAT -> type.size() == Float.SIZE ? "real" : "double precision";
      case DATE -> "date";
      case TIME -> sized("time", microDigits(type));
      case TIMESTAMP -> sized("timestamp", microDigits(type));
      case TIMESTAMP_WITH_ZONE -> sized("timestamptz", microDigits(type));
      case BYTES -> "bytea";
      // jsonb would reorder the keys, but json cannot be compared.
      case JSON -> key ? "jsonb" : "json";
    };
  }

  /** An enum or an extension's type may exist only in the database that the rows came from. */
  @Override
  String declaration(ColumnType type, boolean key) throws SQLException {
    String declared = super.declaration(type, key);
    boolean mayLack = type.kind() == Kind.OTHER || declared.equals("citext");
    String exists = "select 1 from pg_type where oid = to_regtype(?) and typtype <> 'p'";
    return mayLack && sql.texts(exists, declared).isEmpty() ? "text" : declared;
  }

  @Override
  String foldPlain(String name) {
    return ASCII_CAPITALS
        .matcher(name)
        .replaceAll(capitals -> capitals.group().toLowerCase(Locale.ROOT));
  }

  @Override
  String clip(String name) {
    CharBuffer rest = CharBuffer.wrap(name);
    StandardCharsets.UTF_8.newEncoder().encode(rest, ByteBuffer.allocate(NAME_BYTES), true);
    return name.substring(0, rest.position());
  }

  @Override
  boolean reserve(TableName name) throws SQLException {
    sql.texts(
        "select pg_advisory_xact_lock(hashtext('sluice table'), hashtext(lower(?)))",
        name.table().name());
    return true;
  }

  @Override
  boolean retype(Table table, List<Column> columns) throws SQLException {
    StringJoiner changes = new StringJoiner(", ");
    for (Column column : columns) {
      changes.add(
          "alter %1$s type %2$s using %1$s::%2$s"
              .formatted(sql.quote(column.name()), typeName(column.type(), false)));
    }
    define("alter table " + table.sql() + " " + changes);
    return true;
  }
}
