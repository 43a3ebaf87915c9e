package dev.sluice.engine.context;

import dev.sluice.api.context.Context;
import dev.sluice.api.context.Contexts;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A project's context stores. */
public final class ContextStores implements Contexts {
  private final Map<String, Context> inMemory = new ConcurrentHashMap<>();

  @Override
  public List<String> stores() {
    return List.of("memory");
  }

  @Override
  public Context open(String owner, @Nullable String store) {
    return inMemory.computeIfAbsent(owner, unused -> new MemoryContext());
  }

  @Override
  public void delete(String owner) {
    inMemory.remove(owner);
  }
}
