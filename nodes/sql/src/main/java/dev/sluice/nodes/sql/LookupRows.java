package dev.sluice.nodes.sql;

import dev.sluice.api.FlowException;
import dev.sluice.api.Suggestions;
import dev.sluice.api.rows.Batch;
import dev.sluice.api.rows.Column;
import dev.sluice.api.rows.ColumnType.Kind;
import dev.sluice.api.rows.RowSource;
import dev.sluice.api.rows.Rows;
import dev.sluice.api.value.Values;
import dev.sluice.expressions.RowLayout;
import dev.sluice.nodes.sql.KeyedQuery.Matches;
import dev.sluice.nodes.sql.Lookup.IfMissing;
import dev.sluice.nodes.sql.Lookup.IfSeveral;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Rows with looked-up columns added. It reads ahead until it has enough new keys for one statement,
 * since a table without an index is scanned for each.
 */
final class LookupRows implements RowSource {
  private static final long MOST_WAITING_WEIGHT = 16 << 20;

  private final Rows input;
  private final KeyedQuery query;
  private final Lookup options;
  private final List<Column> columns;
  private final int[] keyIndexes;
  private final MatchCache cache;
  private final Deque<Batch> waiting = new ArrayDeque<>();
  private boolean inputEnded;

  // The place in the first waiting batch.
  private int rowIndex;
  private int matchIndex;

  LookupRows(Rows input, KeyedQuery query, Lookup options) {
    this.input = input;
    this.query = query;
    this.options = options;
    List<Column> given = input.columns();
    columns = joined(given, query.added());
    // An empty array has no columns, and nothing to look up.
    keyIndexes = given.isEmpty() ? new int[0] : indexes(options.keys().pairs().keySet(), given);
    boolean[] untyped = new boolean[keyIndexes.length];
    for (int i = 0; i < untyped.length; i++) {
      untyped[i] = given.get(keyIndexes[i]).type().kind() == Kind.UNTYPED;
    }
    int most = options.ifSeveral() == IfSeveral.ALL ? Integer.MAX_VALUE : 2;
    cache = new MatchCache(keys -> query.fetch(keys, untyped, most));
  }

  private static List<Column> joined(List<Column> given, List<Column> added) {
    for (Column column : added) {
      if (given.stream().anyMatch(other -> other.name().equalsIgnoreCase(column.name()))) {
        throw new FlowException(
            "The rows already have a column \""
                + column.name()
                + "\". Rename the lookup's with AS, or leave it out of the select.");
      }
    }
    return Stream.concat(given.stream(), added.stream()).toList();
  }

  private static int[] indexes(Set<String> names, List<Column> given) {
    RowLayout layout = new RowLayout(given);
    for (String name : names) {
      if (layout.find(name) < 0) {
        throw new FlowException(
            "The rows have no column \""
                + name
                + "\"."
                + Suggestions.forName(name, Column.names(given)));
      }
    }
    return names.stream().mapToInt(layout::find).toArray();
  }

  @Override
  public List<Column> columns() {
    return columns;
  }

  @Override
  public @Nullable Batch next() {
    while (!waiting.isEmpty() || readAhead()) {
      Batch joined = join(waiting.getFirst());
      if (joined != null) {
        return joined;
      }
    }
    return null;
  }

  private boolean readAhead() {
    long weight = 0;
    while (!inputEnded && weight < MOST_WAITING_WEIGHT) {
      Batch batch = input.next();
      inputEnded = batch == null;
      if (batch == null) {
        break;
      }
      waiting.add(batch);
      weight += batch.weight();
      for (int i = 0; i < batch.size(); i++) {
        cache.expect(key(batch.row(i)));
      }
      if (cache.expected() == 0 || cache.expected() >= query.capacity()) {
        break;
      }
    }
    return !waiting.isEmpty();
  }

  private Object[] key(Object[] row) {
    Object[] key = new Object[keyIndexes.length];
    for (int i = 0; i < key.length; i++) {
      key[i] = row[keyIndexes[i]];
    }
    return key;
  }

  /** Goes on through a batch, until it ends or the result is full. */
  private @Nullable Batch join(Batch batch) {
    Batch.Builder result = new Batch.Builder(batch.source());
    while (rowIndex < batch.size() && !result.isFull()) {
      Object[] row = batch.row(rowIndex);
      List<Object[]> matches = allowed(cache.get(key(row)), batch);
      if (!matches.isEmpty() || options.ifMissing() == IfMissing.KEEP) {
        Object[] joined = Arrays.copyOf(row, columns.size());
        if (!matches.isEmpty()) {
          Object[] match = matches.get(matchIndex);
          System.arraycopy(match, 0, joined, row.length, match.length);
        }
        result.add(joined, batch.line(rowIndex));
      }
      if (++matchIndex >= matches.size()) {
        matchIndex = 0;
        rowIndex++;
      }
    }
    if (rowIndex == batch.size()) {
      waiting.removeFirst();
      rowIndex = 0;
    }
    return result.build();
  }

  private List<Object[]> allowed(Matches matches, Batch batch) {
    if (matches.rows.isEmpty() && options.ifMissing() == IfMissing.FAIL) {
      throw failure(batch, "no match", "");
    }
    if (matches.rows.size() > 1 && options.ifSeveral() == IfSeveral.FAIL) {
      throw failure(batch, "several matches", " Narrow its query, or set ifSeveral: all.");
    }
    return matches.rows;
  }

  private FlowException failure(Batch batch, String found, String remedy) {
    StringJoiner key = new StringJoiner(", ");
    for (int index : keyIndexes) {
      key.add(columns.get(index).name() + " " + Values.describe(batch.row(rowIndex)[index]));
    }
    return new FlowException(
        batch.place(rowIndex) + ": the lookup finds " + found + " for " + key + "." + remedy);
  }

  @Override
  public OptionalDouble progress() {
    return input.progress();
  }

  @Override
  public void skip() {
    input.skip();
  }

  @Override
  public Optional<Rows> input() {
    return Optional.of(input);
  }

  @Override
  public void close() {
    input.close();
  }
}
