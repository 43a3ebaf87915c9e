package dev.sluice.api.context;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Named values. Any thread may call it. They are not copied, on the way in or out. */
public interface Context {
  boolean has(String key);

  @Nullable Object get(String key);

  /**
   * Stores a value. Call it again after changing a stored value in place, so that a durable store
   * notices.
   */
  void set(String key, @Nullable Object value);

  void remove(String key);

  /** In the order in which they were first set. */
  List<String> keys();
}
