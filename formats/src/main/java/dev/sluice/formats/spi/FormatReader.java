package dev.sluice.formats.spi;

import java.io.IOException;

/** Reads one format. */
public interface FormatReader {
  /**
   * Finds the columns, and whatever else must be known before the first row. Leaves nothing open.
   */
  Layout inspect(Input input, ReadSettings settings) throws IOException;
}
