package dev.sluice.jdbc.load;

import org.jspecify.annotations.Nullable;

/** Spells converted rows in the format of a database's bulk command. */
interface RowEncoder {
  default void beginRow(int width, Bytes out) {}

  void put(int column, @Nullable Object value, Bytes out);

  /** Gives the database what {@link #put} would for the cell's converted value. */
  void putPlain(int column, PlainCell cell, Bytes out);

  default void endRow(Bytes out) {}
}
