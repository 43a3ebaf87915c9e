package dev.sluice.jdbc.load;

/** Spells converted rows in the format of a database's bulk command. */
interface RowEncoder {
  void encode(Object[] row, Bytes out);
}
