package dev.sluice.jdbc.load;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import dev.sluice.api.FlowException;
import dev.sluice.api.rows.ColumnType;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.WeakHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** How MariaDB and MySQL take rows. */
final class MariaDbLoading extends Loading {
  /** Lets a table have some hundred text columns, of which InnoDB would assume the worst. */
  static final String WIDE_ROWS = "/*M! set statement innodb_strict_mode = off for */ ";

  private static final String LATEST = "sluice_latest";

  /** The keys share so many characters, which fit into InnoDB's 3,072 bytes for an index. */
  private static final int INDEXED_CHARACTERS = 756;

  private static final int INDEXED_KEYS = 12;
  private static final int TINY_CHARACTERS = 63;

  private static final Pattern UNLIMITED =
      Pattern.compile("text|blob|geometry|point|linestring|polygon");
  private static final Pattern SIZED = Pattern.compile("char|binary");

  private static final int VALUES_AT_ONCE = 8192;
  private static final int DUPLICATE_KEY = 1062;
  private static final Set<Integer> NO_RIGHT = Set.of(1044, 1142);

  /** Under a general SQLSTATE: cut data, no default, a bad value, a trigger's signal, a check. */
  private static final Set<Integer> DATA_CODES = Set.of(1265, 1364, 1366, 1644, 3819);

  private static final Pattern ROW_NUMBER = Pattern.compile(" at row \\d+$");
  private static final Pattern NAMED_KEY = Pattern.compile("for key '(?:[^'.]+\\.)?([^']+)'$");
  private static final Pattern NAMED_COLUMN =
      Pattern.compile("(?:[Cc]olumn|Field) (?:'([^']+)'|(?:`[^`]+`\\.)*`([^`]+)`)");

  private record IndexPart(String index, String column) {
    static IndexPart of(ResultSet row) throws SQLException {
      return new IndexPart(row.getString("Key_name"), String.valueOf(row.getString("Column_name")));
    }
  }

  /** Kept for as long as the table's description is. */
  private final Map<Table, Map<String, List<String>>> indexes = new WeakHashMap<>();

  private @Nullable Boolean loadsLocalData;

  MariaDbLoading(Sql sql) {
    super(sql);
  }

  @Override
  Fit fit(ColumnType from, TableColumn to) {
    return MariaDbFits.of(from, to, super.fit(from, to));
  }

  @Override
  boolean takesPlainText(TableColumn column) {
    return !MariaDbFits.isChoosy(column);
  }

  @Override
  Optional<Transport> bulk(Table table, List<TableColumn> columns, long count) throws SQLException {
    if (count > FEW_ROWS) {
      LoadData loadData = new LoadData(sql, table, columns);
      if (loadsLocalData == null) {
        loadsLocalData = loadData.isAllowed();
      }
      if (loadsLocalData) {
        return Optional.of(loadData);
      }
    }
    return Optional.of(
        new MultiRowInsert(
            sql, insertInto(table, TableColumn.names(columns)), columns.size(), VALUES_AT_ONCE));
  }

  @Override
  Optional<Refusal> refusal(SQLException failure, Table table) throws SQLException {
    boolean ofData =
        failure instanceof LoadData.Warning
            || DATA_CODES.contains(failure.getErrorCode())
            || super.refusal(failure, table).isPresent();
    if (!ofData) {
      return Optional.empty();
    }
    // The server counts within the statement, which means nothing to the user.
    String reason = ROW_NUMBER.matcher(sql.dialect().explain(failure)).replaceFirst("");
    return Optional.of(
        new Refusal(
            Refusal.about(columnsIn(reason, failure, table), reason), failure.getSQLState()));
  }

  private List<String> columnsIn(String reason, SQLException failure, Table table)
      throws SQLException {
    Matcher key = NAMED_KEY.matcher(reason);
    if (failure.getErrorCode() == DUPLICATE_KEY && key.find()) {
      return indexes(table).getOrDefault(key.group(1), List.of());
    }
    Matcher column = NAMED_COLUMN.matcher(reason);
    return column.find()
        ? List.of(Objects.requireNonNullElse(column.group(1), column.group(2)))
        : List.of();
  }

  @Override
  void empty(Table table) throws SQLException {
    if (table.is(Table.Trait.NO_TRANSACTIONS)) {
      throw new FlowException(
          "Table %s has an engine without transactions, so a failure would lose its old rows. Convert it to InnoDB, or empty it in a sql step and append."
              .formatted(table));
    }
    super.empty(table);
  }

  @Override
  boolean batchesInsertSelect() {
    return false;
  }

  @Override
  boolean isStaged(Plan plan, long count, boolean rejects) {
    return plan.mode().isKeyed() && count > FEW_ROWS;
  }

  /** A temporary table commits nothing. The outer join makes all its columns take NULL. */
  @Override
  Optional<Table> createStage(Plan plan, boolean appliedInParts) throws SQLException {
    Table stage = Stage.describe(sql, beside(plan.table(), Stage.NAME), plan.columns(), "bigint");
    String create =
        """
        create temporary table %1$s (%2$s bigint primary key, %3$s bigint%6$s) engine InnoDB
        select %4$s, 0 as %2$s, 0 as %3$s from (select 1) one left join %5$s t on false limit 0"""
            .formatted(
                stage.sql(),
                Stage.NUMBER,
                Stage.LINE,
                sql.each(plan.names(), "t.%s", ", "),
                plan.table().sql(),
                hasIndexForKeys(plan) ? "" : indexOnKeys(plan));
    try {
      dropStage(stage);
      sql.execute(WIDE_ROWS + create);
      return Optional.of(stage);
    } catch (SQLException e) {
      if (NO_RIGHT.contains(e.getErrorCode())) {
        return Optional.empty();
      }
      throw e;
    }
  }

  private static List<String> beside(Table table, String name) {
    List<String> path = new ArrayList<>(table.path());
    path.set(path.size() - 1, name);
    return path;
  }

  private String latestBeside(Table table) {
    return Stage.describe(sql, beside(table, LATEST), List.of(), "bigint").sql();
  }

  /** A window compares only the start of a long value. Its weights are equal where it is. */
  @Override
  String partitionByKeys(Plan plan) {
    StringJoiner partition = new StringJoiner(", ").add(super.partitionByKeys(plan));
    for (TableColumn column : plan.columns()) {
      if (plan.keys().contains(column.name()) && isLonger(column, TINY_CHARACTERS)) {
        String name = sql.quote(column.name());
        boolean isBytes = column.type().kind() == ColumnType.Kind.BYTES;
        partition.add(
            "sha2(%s, 256)".formatted(isBytes ? name : "weight_string(rtrim(" + name + "))"));
      }
    }
    return partition.toString();
  }

  /** MariaDB indexes a subquery's rows only where the keys are short. */
  @Override
  Stage.Selection joinable(Plan plan, Stage.Selection latest) throws SQLException {
    if (hasIndexForKeys(plan)) {
      return latest;
    }
    String table = latestBeside(plan.table());
    sql.execute("drop temporary table if exists " + table);
    sql.execute(
        WIDE_ROWS
            + "create temporary table %s (%s bigint primary key%s) engine InnoDB select s.* from %s where %s"
                .formatted(
                    table, Stage.NUMBER, indexOnKeys(plan), latest.from(), latest.condition()));
    return new Stage.Selection(table + " s", "true");
  }

  /** One of a join's two tables needs an index. */
  private String indexOnKeys(Plan plan) {
    List<TableColumn> keys =
        plan.columns().stream()
            .filter(
                column -> plan.keys().contains(column.name()) && !column.baseType().equals("json"))
            .limit(INDEXED_KEYS)
            .toList();
    StringJoiner index = new StringJoiner(", ", ", key (", ")").setEmptyValue("");
    for (TableColumn key : keys) {
      index.add(sql.quote(key.name()) + indexedStart(key, INDEXED_CHARACTERS / keys.size()));
    }
    return index.toString();
  }

  /** Empty for a column that is indexed whole. */
  private static String indexedStart(TableColumn column, int share) {
    int length = column.baseType().startsWith("tiny") ? Math.min(share, TINY_CHARACTERS) : share;
    return isLonger(column, length) ? "(" + length + ")" : "";
  }

  private static boolean isLonger(TableColumn column, int length) {
    String type = column.baseType();
    return UNLIMITED.matcher(type).find()
        || (SIZED.matcher(type).find() && column.type().size() > length);
  }

  @Override
  String updateMatching(Plan plan, Stage.Selection rows) {
    String set = sql.each(plan.others(), "t.%s = s.%s", ", ");
    return "update %s set %s where %s".formatted(joined(plan, rows), set, rows.condition());
  }

  @Override
  String deleteMatching(Plan plan, Stage.Selection rows) {
    return "delete t from %s where %s".formatted(joined(plan, rows), rows.condition());
  }

  private String joined(Plan plan, Stage.Selection rows) {
    return "%s t join %s on %s".formatted(plan.table().sql(), rows.from(), keysMatch(plan));
  }

  /** An outer join cannot use the stage's index, and would compare every row with every other. */
  @Override
  boolean unstageMatching(Plan plan, Stage.Selection rows) throws SQLException {
    if (hasIndexForKeys(plan)) {
      return false;
    }
    sql.execute("delete s from %s where %s".formatted(joined(plan, rows), rows.condition()));
    return true;
  }

  private boolean hasIndexForKeys(Plan plan) throws SQLException {
    return indexes(plan.table()).values().stream()
        .anyMatch(columns -> plan.keys().contains(columns.get(0)));
  }

  /** The columns of each index, by its name. */
  private Map<String, List<String>> indexes(Table table) throws SQLException {
    Map<String, List<String>> known = indexes.get(table);
    if (known == null) {
      known =
          sql.query("show index from " + table.sql(), IndexPart::of).stream()
              .collect(groupingBy(IndexPart::index, mapping(IndexPart::column, toList())));
      indexes.put(table, known);
    }
    return known;
  }

  @Override
  void dropStage(Table stage) throws SQLException {
    sql.execute("drop temporary table if exists " + stage.sql() + ", " + latestBeside(stage));
  }
}
