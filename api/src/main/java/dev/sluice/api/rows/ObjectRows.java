package dev.sluice.api.rows;

import dev.sluice.api.FlowException;
import dev.sluice.api.value.Fields;
import dev.sluice.api.value.Undefined;
import dev.sluice.api.value.Values;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Objects in memory as rows. The columns are all their keys, in the order of first appearance. */
public final class ObjectRows implements RowSource {
  private final List<?> objects;
  private final List<Column> columns;
  private int position;

  private ObjectRows(List<?> objects, List<Column> columns) {
    this.objects = objects;
    this.columns = columns;
  }

  /** The rows of an array of objects, or of one object. Null has none. */
  public static ObjectRows of(@Nullable Object value) {
    List<?> objects = Values.elements(value);
    Set<String> names = new LinkedHashSet<>();
    for (Object element : objects) {
      if (!(element instanceof Map<?, ?> object)) {
        throw new FlowException(
            "Expected rows, an array of objects or one object, but found "
                + Values.describe(element)
                + ".");
      }
      names.addAll(Values.object(object).keySet());
    }
    return new ObjectRows(
        objects, names.stream().map(name -> new Column(name, ColumnType.ANY)).toList());
  }

  /** One row as an object of its own. */
  public static Map<String, Object> toObject(List<Column> columns, Object[] row) {
    Map<String, Object> object = new Fields();
    for (int i = 0; i < row.length; i++) {
      object.put(columns.get(i).name(), row[i]);
    }
    return object;
  }

  @Override
  public List<Column> columns() {
    return columns;
  }

  @Override
  public @Nullable Batch next() {
    Batch.Builder batch = new Batch.Builder(null);
    while (position < objects.size() && !batch.isFull()) {
      Map<?, ?> object = (Map<?, ?>) objects.get(position++);
      Object[] row = new Object[columns.size()];
      for (int i = 0; i < row.length; i++) {
        row[i] = Undefined.toNull(object.get(columns.get(i).name()));
      }
      batch.add(row, position);
    }
    return batch.build();
  }

  @Override
  public Optional<RowSource> again() {
    return Optional.of(new ObjectRows(objects, columns));
  }

  @Override
  public boolean isProduced() {
    return false;
  }

  @Override
  public void close() {}
}
