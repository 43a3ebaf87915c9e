package dev.sluice.api.value;

import org.jspecify.annotations.Nullable;

/**
 * JavaScript's {@code undefined}, where that differs from null and from a missing key. Elsewhere it
 * counts as null.
 */
public enum Undefined {
  VALUE;

  /** Null for undefined, and any other value as it is. */
  public static @Nullable Object toNull(@Nullable Object value) {
    return value == VALUE ? null : value;
  }
}
