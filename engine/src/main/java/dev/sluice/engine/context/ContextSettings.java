package dev.sluice.engine.context;

import dev.sluice.api.option.Option;
import java.util.Locale;
import java.util.Map;

/** Which stores a project's context has. */
public record ContextSettings(
    @Option(value = "The store of values that name none.", name = "default", orElse = "memory")
        Store defaultStore,
    @Option(
            value = "Other names that flows use for the two stores, as in `{persistent: file}`.",
            orElse = "{}")
        Map<String, Store> aliases) {

  /** The kinds of store. */
  public enum Store {
    MEMORY,
    FILE;

    String key() {
      return name().toLowerCase(Locale.ROOT);
    }
  }
}
