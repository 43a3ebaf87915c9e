package dev.sluice.api.value;

import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * An object's fields, in the order in which they were first set. Most objects are small and are
 * copied often, so they live in one array: a third of a {@link LinkedHashMap}'s memory, and two
 * allocations a copy. One that grows large moves into a hash table.
 */
public final class Fields extends AbstractMap<String, Object> {
  private static final int MAX_FLAT_SLOTS = 2 * 24;
  private static final int FIRST_SLOTS = 2 * 4;

  /** A copy usually gains a field or two. */
  private static final int SPARE_SLOTS = 2 * 2;

  /** Each key, followed by its value. */
  private @Nullable Object[] slots;

  private int used;

  /** A bit for each key that was ever set, chosen by its hash, so that a miss rarely searches. */
  private long keyBits;

  private @Nullable Map<String, Object> table;

  public Fields() {
    slots = new Object[FIRST_SLOTS];
  }

  /** A shallow copy. */
  public Fields(Map<String, Object> source) {
    if (source instanceof Fields flat && flat.table == null) {
      slots = Arrays.copyOf(flat.slots, Math.min(flat.used + SPARE_SLOTS, MAX_FLAT_SLOTS));
      used = flat.used;
      keyBits = flat.keyBits;
    } else if (2 * source.size() > MAX_FLAT_SLOTS) {
      slots = new Object[0];
      table = new LinkedHashMap<>(source);
    } else {
      slots = new Object[Math.min(2 * source.size() + SPARE_SLOTS, MAX_FLAT_SLOTS)];
      source.forEach(this::append);
    }
  }

  /** Replaces each value by a deep copy, but for those that are to be shared. */
  void copyValues(Predicate<String> shared) {
    if (table != null) {
      table.replaceAll((key, value) -> shared.test(key) ? value : Values.copy(value));
    }
    for (int slot = 1; slot < used; slot += 2) {
      if (!Values.isImmutable(slots[slot]) && !shared.test(keyAt(slot - 1))) {
        slots[slot] = Values.copy(slots[slot]);
      }
    }
  }

  private int find(@Nullable Object key) {
    if (!(key instanceof String name) || (keyBits & bitOf(name)) == 0) {
      return -1;
    }
    // Most keys are interned, so the first search need not look at any of them.
    for (int slot = 0; slot < used; slot += 2) {
      if (slots[slot] == key) {
        return slot;
      }
    }
    return findEqual(name);
  }

  private int findEqual(String name) {
    for (int slot = 0; slot < used; slot += 2) {
      if (name.equals(slots[slot])) {
        return slot;
      }
    }
    return -1;
  }

  private static long bitOf(String key) {
    return 1L << key.hashCode();
  }

  private String keyAt(int slot) {
    return (String) Objects.requireNonNull(slots[slot]);
  }

  @Override
  public int size() {
    return table == null ? used / 2 : table.size();
  }

  @Override
  public boolean containsKey(@Nullable Object key) {
    return table == null ? find(key) >= 0 : table.containsKey(key);
  }

  @Override
  public @Nullable Object get(@Nullable Object key) {
    return getOrDefault(key, null);
  }

  @Override
  public @Nullable Object getOrDefault(@Nullable Object key, @Nullable Object missing) {
    if (table != null) {
      return table.getOrDefault(key, missing);
    }
    int slot = find(key);
    return slot < 0 ? missing : slots[slot + 1];
  }

  @Override
  public @Nullable Object put(String key, @Nullable Object value) {
    if (table != null) {
      return table.put(key, value);
    }
    int slot = find(key);
    if (slot < 0) {
      append(key, value);
      return null;
    }
    Object old = slots[slot + 1];
    slots[slot + 1] = value;
    return old;
  }

  private void append(String key, @Nullable Object value) {
    if (used == MAX_FLAT_SLOTS) {
      Map<String, Object> grown = new LinkedHashMap<>(this);
      grown.put(key, value);
      table = grown;
      slots = new Object[0];
      used = 0;
      return;
    }
    if (used == slots.length) {
      slots = Arrays.copyOf(slots, Math.min(2 * used + SPARE_SLOTS, MAX_FLAT_SLOTS));
    }
    keyBits |= bitOf(key);
    slots[used++] = key;
    slots[used++] = value;
  }

  @Override
  public void putAll(Map<? extends String, ?> source) {
    if (!(source instanceof Fields flat) || flat.table != null) {
      source.forEach(this::put);
      return;
    }
    for (int slot = 0; slot < flat.used; slot += 2) {
      if (slot < used && slots[slot] == flat.slots[slot]) {
        slots[slot + 1] = flat.slots[slot + 1];
      } else {
        put(flat.keyAt(slot), flat.slots[slot + 1]);
      }
    }
  }

  @Override
  public @Nullable Object remove(@Nullable Object key) {
    if (table != null) {
      return table.remove(key);
    }
    int slot = find(key);
    return slot < 0 ? null : removeAt(slot);
  }

  private @Nullable Object removeAt(int slot) {
    Object old = slots[slot + 1];
    System.arraycopy(slots, slot + 2, slots, slot, used - slot - 2);
    slots[--used] = null;
    slots[--used] = null;
    return old;
  }

  @Override
  public void forEach(BiConsumer<? super String, ? super Object> action) {
    if (table != null) {
      table.forEach(action);
    }
    for (int slot = 0; slot < used; slot += 2) {
      action.accept(keyAt(slot), slots[slot + 1]);
    }
  }

  /** Whether a key passes a test, without the cost of an iterator. */
  public boolean anyKey(Predicate<String> test) {
    if (table != null) {
      return table.keySet().stream().anyMatch(test);
    }
    for (int slot = 0; slot < used; slot += 2) {
      if (test.test(keyAt(slot))) {
        return true;
      }
    }
    return false;
  }

  @Override
  public Set<Map.Entry<String, Object>> entrySet() {
    return new AbstractSet<>() {
      @Override
      public int size() {
        return Fields.this.size();
      }

      @Override
      public Iterator<Map.Entry<String, Object>> iterator() {
        return table == null ? new Cursor() : table.entrySet().iterator();
      }
    };
  }

  private final class Cursor implements Iterator<Map.Entry<String, Object>> {
    private int next;
    private boolean removable;

    @Override
    public boolean hasNext() {
      return next < used;
    }

    @Override
    public Map.Entry<String, Object> next() {
      if (!hasNext()) {
        throw new NoSuchElementException();
      }
      removable = true;
      next += 2;
      return new Field(keyAt(next - 2), slots[next - 1]);
    }

    @Override
    public void remove() {
      if (!removable) {
        throw new IllegalStateException();
      }
      removable = false;
      next -= 2;
      removeAt(next);
    }
  }

  @SuppressWarnings("serial") // Values are never serialized.
  private final class Field extends SimpleEntry<String, Object> {
    Field(String key, @Nullable Object value) {
      super(key, value);
    }

    @Override
    public Object setValue(Object value) {
      put(getKey(), value);
      return super.setValue(value);
    }
  }
}
