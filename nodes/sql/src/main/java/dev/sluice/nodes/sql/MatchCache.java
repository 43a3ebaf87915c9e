package dev.sluice.nodes.sql;

import dev.sluice.nodes.sql.KeyedQuery.Matches;
import dev.sluice.nodes.sql.KeyedQuery.TooHeavy;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * The matches of the keys used last, within a bound on their weight. A key that it lacks is fetched
 * together with the others that are expected next.
 */
final class MatchCache {
  private static final long MOST_WEIGHT = 64 << 20;

  private final Function<List<Object[]>, List<Matches>> fetch;
  private final Map<Object, Matches> known = new LinkedHashMap<>(16, 0.75f, true);
  private final Map<Object, Object[]> expected = new LinkedHashMap<>();
  private long weight;
  private int keysAFetch = Integer.MAX_VALUE;

  MatchCache(Function<List<Object[]>, List<Matches>> fetch) {
    this.fetch = fetch;
  }

  /** Announces a key, in the order in which they will be asked for. */
  void expect(Object[] key) {
    Object identity = identity(key);
    if (known.get(identity) == null) {
      expected.putIfAbsent(identity, key);
    }
  }

  /** How many announced keys have not been fetched. */
  int expected() {
    return expected.size();
  }

  Matches get(Object[] key) {
    Object identity = identity(key);
    Matches matches = known.get(identity);
    while (matches == null) {
      try {
        matches = fetchWithExpected(identity, key);
      } catch (TooHeavy heavy) {
        keysAFetch = Math.max(1, Math.min(keysAFetch, expected.size()) / 8);
      }
    }
    return matches;
  }

  private Matches fetchWithExpected(Object identity, Object[] key) {
    Map<Object, Object[]> asked = new LinkedHashMap<>();
    asked.put(identity, key);
    Iterator<Map.Entry<Object, Object[]>> next = expected.entrySet().iterator();
    while (next.hasNext() && asked.size() < keysAFetch) {
      Map.Entry<Object, Object[]> entry = next.next();
      asked.put(entry.getKey(), entry.getValue());
    }
    List<Matches> fetched = fetch.apply(List.copyOf(asked.values()));
    int index = 0;
    for (Map.Entry<Object, Object[]> entry : asked.entrySet()) {
      Matches matches = fetched.get(index++);
      for (Object value : entry.getValue()) {
        matches.weight += value instanceof String text ? text.length() : 0;
      }
      expected.remove(entry.getKey());
      known.put(entry.getKey(), matches);
      weight += matches.weight;
    }
    evictAllBut(fetched.size());
    return fetched.get(0);
  }

  private void evictAllBut(int newest) {
    Iterator<Matches> oldest = known.values().iterator();
    while (weight > MOST_WEIGHT && known.size() > newest) {
      weight -= oldest.next().weight;
      oldest.remove();
    }
  }

  /** Something that is equal for equal keys. */
  private static Object identity(Object[] key) {
    if (key.length == 1 && key[0] != null && !(key[0] instanceof byte[])) {
      return key[0];
    }
    Object[] values = key.clone();
    Arrays.setAll(values, i -> key[i] instanceof byte[] bytes ? ByteBuffer.wrap(bytes) : key[i]);
    return new Several(Arrays.asList(values));
  }

  private record Several(List<Object> values) {}
}
