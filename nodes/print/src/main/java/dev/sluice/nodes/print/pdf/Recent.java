package dev.sluice.nodes.print.pdf;

import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** A cache that forgets what was used longest ago, once it is too heavy. Any thread may use it. */
public final class Recent<K, V> {
  private final long limit;
  private final ToLongFunction<V> weigher;
  private final Map<K, V> values = new LinkedHashMap<>(16, 0.75f, true);
  private long weight;

  public Recent(long limit, ToLongFunction<V> weigher) {
    this.limit = limit;
    this.weigher = weigher;
  }

  public synchronized @Nullable V get(K key) {
    return values.get(key);
  }

  public synchronized V get(K key, Supplier<V> maker) {
    V value = values.get(key);
    if (value == null) {
      value = maker.get();
      put(key, value);
    }
    return value;
  }

  public synchronized void put(K key, V value) {
    V replaced = values.put(key, value);
    weight += weigher.applyAsLong(value) - (replaced == null ? 0 : weigher.applyAsLong(replaced));
    Iterator<V> oldest = values.values().iterator();
    while (weight > limit && values.size() > 1) {
      weight -= weigher.applyAsLong(oldest.next());
      oldest.remove();
    }
  }
}
