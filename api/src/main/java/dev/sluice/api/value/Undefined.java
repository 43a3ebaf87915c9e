package dev.sluice.api.value;

/**
 * JavaScript's {@code undefined}, where that differs from null and from a missing key. Elsewhere it
 * counts as null.
 */
public enum Undefined {
  VALUE
}
