package dev.sluice.api;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/**
 * Remembers results that are slow to make, and starts afresh once it is full. Any thread may call
 * it.
 */
public final class Memo<K, V> {
  private final int capacity;
  private final Map<K, V> results = new ConcurrentHashMap<>();

  public Memo(int capacity) {
    this.capacity = capacity;
  }

  /** A failure to make the result is not remembered. */
  public V get(K key, Function<K, V> make) {
    V known = results.get(key);
    if (known != null) {
      return known;
    }
    if (results.size() >= capacity) {
      results.clear();
    }
    return results.computeIfAbsent(key, make);
  }
}
