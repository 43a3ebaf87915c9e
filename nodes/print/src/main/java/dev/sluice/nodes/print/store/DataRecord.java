package dev.sluice.nodes.print.store;

import dev.sluice.api.value.Values;
import java.util.Arrays;
import java.util.List;

/**
 * The data of one letter.
 *
 * @param place where its first row stood, as in {@code orders.csv:12}
 */
public record DataRecord(String place, List<Object> cells) {
  public DataRecord(String place, Object[] cells) {
    this(place, Arrays.asList(cells));
  }

  public static DataRecord of(List<Object> values) {
    return new DataRecord((String) values.get(0), Values.array((List<?>) values.get(1)));
  }

  public List<Object> toValues() {
    return List.of(place, cells);
  }
}
