package dev.sluice.formats.spi;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How to read. A format ignores what does not concern it.
 *
 * @param separator null to find it
 * @param skipLines the lines above the table, or null to find them
 * @param names the columns that the user has named, in order
 * @param records where the rows are in a document, in the format's own notation
 */
public record ReadSettings(
    @Nullable Character separator,
    Charset encoding,
    boolean header,
    @Nullable Integer skipLines,
    List<String> names,
    @Nullable String records) {

  public static final ReadSettings DEFAULT =
      new ReadSettings(null, StandardCharsets.UTF_8, true, null, List.of(), null);

  public ReadSettings withEncoding(Charset other) {
    return new ReadSettings(separator, other, header, skipLines, names, records);
  }
}
