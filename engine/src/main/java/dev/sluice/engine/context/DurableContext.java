package dev.sluice.engine.context;

import dev.sluice.api.context.Context;
import dev.sluice.engine.state.Saver;
import dev.sluice.engine.state.StateDatabase;
import dev.sluice.engine.state.StoredValues;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Values that are read from the state database once, and written to it as they change. */
final class DurableContext implements Context {
  private final String owner;
  private final Saver saver;
  private final MemoryContext values = new MemoryContext();
  private final Map<String, Long> positions = new HashMap<>();
  private long lastPosition;

  private record Stored(String name, long position, String value) {}

  DurableContext(String owner, StateDatabase database, Saver saver) {
    this.owner = owner;
    this.saver = saver;
    String sql = "select name, position, value from context where owner = ? order by position";
    for (Stored stored :
        database.query(
            sql, row -> new Stored(row.getString(1), row.getLong(2), row.getString(3)), owner)) {
      values.set(stored.name(), StoredValues.read(stored.value()));
      positions.put(stored.name(), stored.position());
      lastPosition = stored.position();
    }
  }

  @Override
  public boolean has(String key) {
    return values.has(key);
  }

  @Override
  public @Nullable Object get(String key) {
    return values.get(key);
  }

  @Override
  public synchronized void set(String key, @Nullable Object value) {
    // Spelled now, as its flow may change it while it is being written.
    String text = StoredValues.write(value);
    long position = positions.computeIfAbsent(key, unused -> ++lastPosition);
    values.set(key, value);
    String sql =
        "insert into context values (?, ?, ?, ?) on conflict (owner, name) do update set position = excluded.position, value = excluded.value";
    saver.save(List.of(owner, key), StateDatabase.Write.of(sql, owner, key, position, text));
  }

  @Override
  public void swap(String key, Object stored, Object equal) {
    values.swap(key, stored, equal);
  }

  @Override
  public synchronized void remove(String key) {
    values.remove(key);
    if (positions.remove(key) != null) {
      saver.save(
          List.of(owner, key),
          StateDatabase.Write.of("delete from context where owner = ? and name = ?", owner, key));
    }
  }

  @Override
  public List<String> keys() {
    return values.keys();
  }
}
