package dev.sluice.nodes.sql;

import dev.sluice.api.FlowException;
import dev.sluice.api.Suggestions;
import dev.sluice.api.rows.Batch;
import dev.sluice.api.rows.Column;
import dev.sluice.api.rows.ColumnType.Kind;
import dev.sluice.api.value.Converter;
import dev.sluice.api.value.Misfit;
import dev.sluice.api.value.Values;
import dev.sluice.expressions.RowLayout;
import dev.sluice.jdbc.BoundSql;
import dev.sluice.jdbc.QueryRows;
import dev.sluice.jdbc.Session;
import dev.sluice.jdbc.SqliteDialect;
import dev.sluice.nodes.sql.KeyTable.Candidate;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A lookup's select, asked for the rows that match some keys. */
final class KeyedQuery {
  private static final long MOST_WEIGHT = 64 << 20;
  private static final Pattern PLAIN_INTEGER = Pattern.compile("0|-?[1-9]\\d{0,17}");

  private final Session session;
  private final Connection connection;
  private final List<Column> keyColumns;
  private final List<Column> added;
  private final List<Converter> converters;
  private final KeyTable table;

  /** The rows that match one key, each with the added columns, and about their bytes. */
  static final class Matches {
    private static final long OWN_WEIGHT = 200;

    final List<Object[]> rows = new ArrayList<>(1);
    long weight = OWN_WEIGHT;
  }

  private KeyedQuery(
      Session session, BoundSql select, List<Column> keyColumns, List<Column> added) {
    this.session = session;
    this.keyColumns = keyColumns;
    this.added = added;
    connection = session.reading();
    converters = keyColumns.stream().map(column -> Converter.to(column.type())).toList();
    table = new KeyTable(session, select, keyColumns);
  }

  static KeyedQuery describe(Session session, BoundSql select, List<String> keyNames) {
    List<Column> columns = Selects.describe(session, select);
    List<Column> keyColumns = keyNames.stream().map(name -> find(name, columns)).toList();
    List<Column> added = columns.stream().filter(column -> !keyColumns.contains(column)).toList();
    return new KeyedQuery(session, select, keyColumns, added);
  }

  private static Column find(String name, List<Column> columns) {
    int index = new RowLayout(columns).find(name);
    if (index < 0) {
      throw new FlowException(
          "The lookup's query has no column \""
              + name
              + "\"."
              + Suggestions.forName(name, Column.names(columns)));
    }
    return columns.get(index);
  }

  /** The select's columns that are no keys. */
  List<Column> added() {
    return added;
  }

  int capacity() {
    return table.capacity();
  }

  /**
   * The matches of each key, in the keys' order.
   *
   * @param most how many matches of one key are worth keeping
   */
  List<Matches> fetch(List<Object[]> keys, boolean[] untyped, int most) {
    List<Matches> matches = new ArrayList<>();
    List<Candidate> candidates = new ArrayList<>();
    for (Object[] key : keys) {
      for (List<Object> values : spellings(key, untyped)) {
        candidates.add(new Candidate(matches.size(), values));
      }
      matches.add(new Matches());
    }
    long weight = 0;
    for (int from = 0; from < candidates.size(); from += capacity()) {
      int to = Math.min(candidates.size(), from + capacity());
      weight = collect(table.join(candidates.subList(from, to), added), matches, most, weight);
    }
    return matches;
  }

  private long collect(BoundSql sql, List<Matches> matches, int most, long weightBefore) {
    long weight = weightBefore;
    try (QueryRows rows = QueryRows.run(session, connection, sql)) {
      for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
        long each = batch.weight() / batch.size();
        for (int i = 0; i < batch.size(); i++) {
          Object[] row = batch.row(i);
          Matches found = matches.get(((Number) row[0]).intValue());
          if (found.rows.size() < most) {
            found.rows.add(Arrays.copyOfRange(row, 1, row.length));
            found.weight += each;
            weight += each;
          }
        }
        if (weight > MOST_WEIGHT && matches.size() > 1) {
          throw new TooHeavy();
        }
        if (weight > MOST_WEIGHT) {
          throw new FlowException(
              "The matches of one key take more than 64 MiB. Stage the rows with write-table and"
                  + " join them in a query.");
        }
      }
    }
    return weight;
  }

  /** The matches of these keys do not fit in memory together. */
  static final class TooHeavy extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }

  /** The values under which the database may hold a key: none if its columns cannot hold it. */
  private List<List<Object>> spellings(Object[] key, boolean[] untyped) {
    List<List<Object>> spellings = List.of(List.of());
    for (int i = 0; i < key.length; i++) {
      List<List<Object>> longer = new ArrayList<>();
      for (Object value : spellings(i, key[i], untyped[i])) {
        for (List<Object> start : spellings) {
          List<Object> values = new ArrayList<>(start);
          values.add(value);
          longer.add(values);
        }
      }
      spellings = longer;
    }
    return spellings;
  }

  private List<Object> spellings(int column, @Nullable Object value, boolean untyped) {
    if (value == null) {
      return List.of();
    }
    Kind kind = keyColumns.get(column).type().kind();
    if (kind == Kind.ANY
        && untyped
        && value instanceof String text
        && PLAIN_INTEGER.matcher(text).matches()
        && isComputed(column)) {
      return List.of(text, Long.valueOf(text));
    }
    try {
      // Whether trailing blanks count is for the database to say, so text is not held to a length.
      Object converted =
          kind == Kind.TEXT ? Values.text(value) : converters.get(column).convert(value);
      return converted == null ? List.of() : List.of(converted);
    } catch (Misfit misfit) {
      return session.dialect() instanceof SqliteDialect ? List.of(value) : List.of();
    }
  }

  /** SQLite converts nothing that it compares with such a column. */
  private boolean isComputed(int column) {
    return keyColumns.get(column).type().declared() == null;
  }
}
