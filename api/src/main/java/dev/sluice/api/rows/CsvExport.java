package dev.sluice.api.rows;

import java.io.IOException;
import java.io.OutputStream;
import java.util.function.LongConsumer;

/**
 * The {@linkplain RowSource#origin origin} of rows that their database can write as CSV by itself.
 */
public interface CsvExport {
  /**
   * Writes the rows in UTF-8 with line feeds and no header, byte for byte as the CSV format would.
   *
   * @param written told how many more rows have been written, now and then
   * @return false, with nothing written or consumed, if it cannot do that for these rows
   */
  boolean exportTo(OutputStream out, char separator, LongConsumer written) throws IOException;
}
