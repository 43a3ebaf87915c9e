package dev.sluice.api.rows;

import java.nio.file.Path;
import java.util.List;
import java.util.OptionalLong;

/**
 * The {@linkplain RowSource#origin origin} of rows that are the cells of UTF-8 files, untouched,
 * all with the same columns in the same order. A sink that meets anything unusual in them reads the
 * rows instead, which then give the proper result or error.
 *
 * @param skipLines the lines before the first row, in each file
 */
public record CsvFiles(List<File> files, char separator, int skipLines) {
  /** One of the files. */
  public interface File {
    Path path();

    /** Reads it through. Empty unless every parser of CSV would see the same rows in it. */
    OptionalLong countPlainRows();
  }

  /** The rows of all the files, if they are all {@linkplain File#countPlainRows plain}. */
  public OptionalLong countPlainRows() {
    long total = 0;
    for (File file : files) {
      OptionalLong rows = file.countPlainRows();
      if (rows.isEmpty()) {
        return rows;
      }
      total += rows.getAsLong();
    }
    return OptionalLong.of(total);
  }
}
