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

  /**
   * Puts another form of the same value in its place, unless the key has been set since. A durable
   * store writes nothing.
   */
  void swap(String key, Object stored, Object equal);

  void remove(String key);

  /** In the order in which they were first set. */
  List<String> keys();
}
