package dev.sluice.expressions;

import dev.sluice.api.value.Json;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A row as {@code item}: a view that expressions read and never hand out. */
public final class RowItem {
  private final RowLayout layout;
  private final Object[] row;

  RowItem(RowLayout layout, Object[] row) {
    this.layout = layout;
    this.row = row;
  }

  RowLayout layout() {
    return layout;
  }

  /** A JSON column appears as the value that it holds. */
  @Nullable Object value(int index) {
    Object cell = row[index];
    return layout.holdsJson(index) && cell instanceof String json ? Json.parse(json) : cell;
  }

  Map<String, Object> toObject() {
    Map<String, Object> object = new LinkedHashMap<>();
    for (int i = 0; i < row.length; i++) {
      object.put(layout.columns().get(i).name(), value(i));
    }
    return object;
  }
}
