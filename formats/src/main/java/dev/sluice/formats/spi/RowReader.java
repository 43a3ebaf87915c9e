package dev.sluice.formats.spi;

import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** One pass over the rows of one input. */
public interface RowReader extends Closeable {
  /** The next row, with one value for each column of the layout, or null at the end. */
  Object @Nullable [] next() throws IOException;

  /** The line on which the last row started. */
  long line();
}
