package dev.sluice.api.rows;

import java.nio.file.Path;
import java.util.List;

/**
 * The {@linkplain RowSource#origin origin} of rows that are the cells of plain UTF-8 files,
 * untouched, all with the same columns in the same order. A sink that meets anything unusual in
 * them reads the rows instead, which then give the proper result or error.
 *
 * @param skipLines the lines before the first row, in each file
 */
public record CsvFiles(List<Path> files, char separator, int skipLines) {}
