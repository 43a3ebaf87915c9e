package dev.sluice.engine.context;

import dev.sluice.api.context.Context;
import dev.sluice.engine.state.Saver;
import dev.sluice.engine.state.ShortKey;
import dev.sluice.engine.state.StateDatabase;
import dev.sluice.engine.state.StoredValues;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Values that are held in memory, and written to the state database as they change. Other processes
 * write them too, so each look first asks the database whether the value is still the same.
 */
final class DurableContext implements Context {
  private static final String UPSERT =
      """
      insert into context values (?, ?, ?, ?, ?, ?) on conflict (owner, short_name) do update set
      position = excluded.position, value = excluded.value, stamp = excluded.stamp""";
  private static final String ONE = " where owner = ? and short_name = ?";
  private static final long NO_STAMP = -1;

  private final String owner;
  private final StateDatabase database;
  private final Saver saver;
  private final boolean followsOthers;
  private final MemoryContext values = new MemoryContext();
  private final Map<String, Version> versions = new HashMap<>();
  private long lastPosition;

  /**
   * Which value a key has.
   *
   * @param stamp differs with each write
   */
  private record Version(long position, long stamp) {}

  /** Its value is null where it is the one at hand. */
  private record Stored(String name, Version version, @Nullable String value) {
    static Stored read(ResultSet row) throws SQLException {
      return new Stored(
          row.getString(1), new Version(row.getLong(2), row.getLong(3)), row.getString(4));
    }
  }

  DurableContext(String owner, StateDatabase database, Saver saver, boolean followsOthers) {
    this.owner = owner;
    this.database = database;
    this.saver = saver;
    this.followsOthers = followsOthers;
    String sql = "select name, position, stamp, value from context where owner = ?";
    database.query(sql, Stored::read, owner).forEach(this::accept);
  }

  private void accept(Stored stored) {
    if (stored.value != null) {
      values.set(stored.name, StoredValues.read(stored.value));
    }
    versions.put(stored.name, stored.version);
    lastPosition = Math.max(lastPosition, stored.version.position);
  }

  /** An unchanged value stays the same object, which its flow may be changing in place. */
  private void refresh(String key) {
    if (!followsOthers || saver.isUnsaved(subjectOf(key))) {
      return;
    }
    Version known = versions.get(key);
    List<Stored> found =
        database.query(
            "select name, position, stamp, case when stamp <> ? then value end from context" + ONE,
            Stored::read,
            known == null ? NO_STAMP : known.stamp,
            owner,
            ShortKey.of(key));
    if (found.isEmpty()) {
      values.remove(key);
      versions.remove(key);
    }
    found.forEach(this::accept);
  }

  private Object subjectOf(String key) {
    return List.of(owner, key);
  }

  @Override
  public synchronized boolean has(String key) {
    refresh(key);
    return values.has(key);
  }

  @Override
  public synchronized @Nullable Object get(String key) {
    refresh(key);
    return values.get(key);
  }

  @Override
  public synchronized void set(String key, @Nullable Object value) {
    // Spelled now, as its flow may change it while it is being written.
    String text = StoredValues.write(value);
    Version before = versions.get(key);
    long position = before == null ? ++lastPosition : before.position;
    long stamp = ThreadLocalRandom.current().nextLong(Long.MAX_VALUE);
    versions.put(key, new Version(position, stamp));
    values.set(key, value);
    saver.save(
        subjectOf(key),
        StateDatabase.Write.of(UPSERT, owner, key, position, text, ShortKey.of(key), stamp));
  }

  @Override
  public void swap(String key, Object stored, Object equal) {
    values.swap(key, stored, equal);
  }

  @Override
  public synchronized void remove(String key) {
    values.remove(key);
    if (versions.remove(key) != null || followsOthers) {
      saver.save(
          subjectOf(key),
          StateDatabase.Write.of("delete from context" + ONE, owner, ShortKey.of(key)));
    }
  }

  @Override
  public synchronized List<String> keys() {
    if (followsOthers) {
      refreshKeys();
    }
    Comparator<Map.Entry<String, Version>> firstSet =
        Comparator.comparingLong(entry -> entry.getValue().position);
    return versions.entrySet().stream()
        .sorted(firstSet.thenComparing(Map.Entry::getKey))
        .map(Map.Entry::getKey)
        .toList();
  }

  private void refreshKeys() {
    String sql = "select name from context where owner = ?";
    Set<String> stored = Set.copyOf(database.query(sql, row -> row.getString(1), owner));
    Stream.concat(stored.stream(), List.copyOf(versions.keySet()).stream())
        .filter(key -> stored.contains(key) != versions.containsKey(key))
        .forEach(this::refresh);
  }
}
