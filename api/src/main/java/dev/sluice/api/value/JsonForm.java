package dev.sluice.api.value;

import org.jspecify.annotations.Nullable;

/** A script's value that says itself what stands for it in JSON. */
public interface JsonForm {
  /** A plain value, or undefined if JSON leaves it out. */
  @Nullable Object json();

  /** What stands for any value in JSON. */
  static @Nullable Object of(@Nullable Object value) {
    boolean isCommon = value instanceof String || value instanceof Number;
    return !isCommon && value instanceof JsonForm own ? own.json() : value;
  }
}
