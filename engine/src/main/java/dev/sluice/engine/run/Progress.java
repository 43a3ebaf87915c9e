package dev.sluice.engine.run;

import dev.sluice.api.rows.RowSource;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/** How many rows a run has moved so far. Any thread may ask. */
public final class Progress {
  private final Map<String, Long> rowsByType = new LinkedHashMap<>();
  private @Nullable RowSource measurable;

  synchronized void add(String nodeType, long rows, @Nullable RowSource source) {
    if (rows > 0) {
      rowsByType.merge(nodeType, rows, Long::sum);
    }
    measurable = source;
  }

  /** The rows that each type of node has produced, in order of appearance. */
  public synchronized Map<String, Long> rowsByType() {
    return new LinkedHashMap<>(rowsByType);
  }

  /** How much of the source now being read is done, from 0 to 1, if that is known. */
  public synchronized OptionalDouble fraction() {
    return measurable == null ? OptionalDouble.empty() : measurable.progress();
  }
}
