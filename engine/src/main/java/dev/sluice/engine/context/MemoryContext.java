package dev.sluice.engine.context;

import dev.sluice.api.context.Context;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Values that last as long as the process. */
final class MemoryContext implements Context {
  private final Map<String, Object> values = new LinkedHashMap<>();

  @Override
  public synchronized boolean has(String key) {
    return values.containsKey(key);
  }

  @Override
  public synchronized @Nullable Object get(String key) {
    return values.get(key);
  }

  @Override
  public synchronized void set(String key, @Nullable Object value) {
    values.put(key, value);
  }

  @Override
  public synchronized void swap(String key, Object stored, Object equal) {
    if (values.get(key) == stored) {
      values.put(key, equal);
    }
  }

  @Override
  public synchronized void remove(String key) {
    values.remove(key);
  }

  @Override
  public synchronized List<String> keys() {
    return List.copyOf(values.keySet());
  }
}
