package dev.sluice.engine.context;

import dev.sluice.api.context.Context;
import dev.sluice.api.context.Contexts;
import dev.sluice.engine.context.ContextSettings.Store;
import dev.sluice.engine.state.Saver;
import dev.sluice.engine.state.StateDatabase;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A project's two context stores: {@code memory}, and {@code file} in the state database. */
public final class ContextStores implements Contexts {
  private final Store defaultStore;
  private final boolean hasStoresSetUp;
  private final Map<String, Store> byName = new ConcurrentHashMap<>();
  private final Map<String, Context> inMemory = new ConcurrentHashMap<>();
  private final Map<String, Context> durable = new ConcurrentHashMap<>();
  private final StateDatabase database;
  private final Saver saver;
  private final boolean followsOthers;
  private final Consumer<String> warnings;

  /**
   * Reads nothing yet.
   *
   * @param database only read from
   * @param followsOthers whether to see what other processes store. A dry run's own values would
   *     give way to those.
   */
  public ContextStores(
      ContextSettings settings,
      StateDatabase database,
      Saver saver,
      boolean followsOthers,
      Consumer<String> warnings) {
    this.followsOthers = followsOthers;
    this.defaultStore = settings.defaultStore();
    this.hasStoresSetUp = defaultStore != Store.MEMORY || !settings.aliases().isEmpty();
    this.database = database;
    this.saver = saver;
    this.warnings = warnings;
    List.of(Store.values()).forEach(store -> byName.put(store.key(), store));
    byName.put("default", defaultStore);
    byName.putAll(settings.aliases());
  }

  @Override
  public List<String> stores() {
    return Stream.concat(Stream.of(defaultStore), Stream.of(Store.values()))
        .distinct()
        .map(Store::key)
        .toList();
  }

  @Override
  public Context open(String owner, @Nullable String store) {
    Store kind = store == null ? defaultStore : byName.computeIfAbsent(store, this::unknown);
    return kind == Store.MEMORY
        ? inMemory.computeIfAbsent(owner, unused -> new MemoryContext())
        : durable.computeIfAbsent(
            owner, unused -> new DurableContext(owner, database, saver, followsOthers));
  }

  private Store unknown(String name) {
    warnings.accept(
        "There is no context store \""
            + name
            + "\", so \""
            + defaultStore.key()
            + "\" is used, as in Node-RED."
            + " To keep its values, add \"context: {aliases: {"
            + name
            + ": file}}\" to sluice.yaml.");
    return defaultStore;
  }

  @Override
  public void restart(String owner) {
    if (!hasStoresSetUp) {
      inMemory.remove(owner);
    }
  }

  @Override
  public void deleteFromMemory(String owner) {
    inMemory.remove(owner);
  }

  @Override
  public void delete(String owner) {
    inMemory.remove(owner);
    Context stored = open(owner, Store.FILE.key());
    stored.keys().forEach(stored::remove);
    if (saver.hasUnsaved()) {
      saver.flush();
    }
    durable.remove(owner);
  }
}
