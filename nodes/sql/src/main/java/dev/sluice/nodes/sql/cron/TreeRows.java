package dev.sluice.nodes.sql.cron;

import dev.sluice.api.FlowException;
import dev.sluice.api.rows.Batch;
import dev.sluice.api.rows.Column;
import dev.sluice.api.rows.ColumnType;
import dev.sluice.api.value.Converter;
import dev.sluice.api.value.Fields;
import dev.sluice.api.value.Json;
import dev.sluice.api.value.Misfit;
import dev.sluice.api.value.Values;
import dev.sluice.nodes.sql.cron.config.CronConfig;
import dev.sluice.nodes.sql.cron.config.Select;
import dev.sluice.nodes.sql.cron.fetch.Level;
import dev.sluice.nodes.sql.cron.fetch.Walk;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The tree form: a row for each root, with an array of objects for each select below it. */
final class TreeRows extends WalkedRows {
  private static final long MOST_WEIGHT = 128 << 20;
  private static final long CELL_WEIGHT = 48;

  private final CronConfig config;
  private final Map<Level, List<String>> keys = new HashMap<>();

  /** By a select's number, the array that takes its rows for the present parent. */
  private final List<List<Object>> arrays;

  private boolean started;
  private @Nullable Level level;
  private long roots;
  private long weight;

  TreeRows(Walk walk, CronConfig config, Ending ending) {
    super(walk, ending);
    this.config = config;
    arrays = new ArrayList<>(Collections.nCopies(config.selects().size(), List.of()));
  }

  @Override
  public List<Column> columns() {
    start();
    List<Column> selected = walk.first().columns();
    List<Column> columns = new ArrayList<>();
    for (String key : keysOf(walk.first())) {
      ColumnType type =
          columns.size() < selected.size() ? selected.get(columns.size()).type() : ColumnType.ANY;
      boolean encoded = config.encodeBlob() && type.kind() == ColumnType.Kind.BYTES;
      columns.add(new Column(key, encoded ? ColumnType.TEXT : type));
    }
    return columns;
  }

  private void start() {
    if (!started) {
      started = true;
      level = walk.next();
    }
  }

  private List<String> keysOf(Level of) {
    return keys.computeIfAbsent(
        of, unused -> TreeKeys.of(of.columns(), config.childrenOf(of.select().number())));
  }

  @Override
  public @Nullable Batch next() {
    start();
    Batch.Builder batch = new Batch.Builder(null);
    while (level != null && !batch.isFull()) {
      batch.add(readRoot(), ++roots);
    }
    return batch.build();
  }

  private Object[] readRoot() {
    weight = 0;
    Object[] root = values(walk.first());
    for (level = walk.next(); level != null && level != walk.first(); level = walk.next()) {
      arrays.get(level.select().number()).add(object(level));
      if (weight > MOST_WEIGHT) {
        throw new FlowException(
            "Row %s of select.0 has more than %s MiB of rows below it, which is too much for one object. Use output: text, which has no limit."
                .formatted(roots + 1, MOST_WEIGHT >> 20));
      }
    }
    return root;
  }

  private Map<String, Object> object(Level of) {
    List<String> names = keysOf(of);
    Object[] values = values(of);
    Map<String, Object> object = new Fields();
    for (int i = 0; i < values.length; i++) {
      boolean isJson =
          i < of.columns().size() && of.columns().get(i).type().kind() == ColumnType.Kind.JSON;
      object.put(
          names.get(i), isJson && values[i] instanceof String json ? Json.parse(json) : values[i]);
    }
    return object;
  }

  /** The present row, followed by an empty array for each select below. */
  private Object[] values(Level of) {
    int width = of.columns().size();
    Select.Filler filler = of.filler();
    Object[] row = filler == null ? of.row() : typed(filler, of);
    Object[] values = Arrays.copyOf(row, width + of.children().size());
    for (int i = 0; i < width; i++) {
      weight += CELL_WEIGHT + (values[i] instanceof String text ? text.length() : 0);
      if (values[i] instanceof byte[] bytes) {
        weight += bytes.length;
        values[i] = config.encodeBlob() ? Values.text(bytes) : bytes;
      }
    }
    for (int i = width; i < values.length; i++) {
      List<Object> array = new ArrayList<>();
      arrays.set(of.children().get(i - width).select().number(), array);
      values[i] = array;
      weight += CELL_WEIGHT;
    }
    return values;
  }

  /** A filler's cells take the types of the select's columns, where they fit them. */
  private static Object[] typed(Select.Filler filler, Level of) {
    List<String> cells = filler.cells();
    Object[] row = new Object[of.columns().size()];
    if (cells.size() > row.length) {
      throw new FlowException(
          "empty.%s has %s values, but its select has only %s columns to hold them in a tree."
              .formatted(of.select().number(), cells.size(), row.length));
    }
    for (int i = 0; i < cells.size(); i++) {
      String cell = cells.get(i);
      try {
        row[i] = cell.isEmpty() ? null : Converter.to(of.columns().get(i).type()).convert(cell);
      } catch (Misfit misfit) {
        row[i] = cell;
      }
    }
    return row;
  }
}
