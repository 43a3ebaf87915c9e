package dev.sluice.formats.spi;

import dev.sluice.api.rows.Batch;
import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** One pass over the rows of one input. */
public interface RowReader extends Closeable {
  /** The next row, with one value for each column of the layout, or null at the end. */
  Object @Nullable [] next() throws IOException;

  /**
   * Fills a batch with the next rows as {@linkplain Batch#cells text that is not decoded}.
   *
   * @return false, with nothing read, if the format does not have them that way
   */
  default boolean fillUndecoded(Batch.Builder batch) throws IOException {
    return false;
  }

  /** The line on which the last row started. */
  long line();
}
