package dev.sluice.api.value;

/** A value that {@link Values#copy} would flatten or share, and that copies itself instead. */
public interface Copyable {
  /** A deep copy. */
  Object copy();
}
