package dev.sluice.api.option;

import org.jspecify.annotations.Nullable;

/** A JSONPath. */
public interface Selector {
  /** The value that a definite path names, or null; for any other path, the list of matches. */
  @Nullable Object select(@Nullable Object root);

  /** Whether this is just {@code $}. */
  boolean isRoot();
}
