package dev.sluice.api.option;

import org.jspecify.annotations.Nullable;

/** A JSONPath. */
public interface Selector {
  /** The value that a definite path names, or null; for any other path, the list of matches. */
  @Nullable Object select(@Nullable Object root);

  /**
   * Whether a field that the path names is absent, as opposed to null or an empty list. Only the
   * part before a wildcard or filter counts.
   */
  boolean isMissingIn(@Nullable Object root);

  /** Whether it leaves out the elements that fail a test. */
  boolean hasFilter();

  /** Whether this is just {@code $}. */
  boolean isRoot();
}
