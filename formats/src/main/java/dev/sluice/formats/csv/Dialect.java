package dev.sluice.formats.csv;

import java.nio.charset.Charset;

/**
 * How the lines of a file are cut into cells.
 *
 * @param spaced whether a blank follows each separator, as people type it
 * @param skipLines the lines at the start that are not looked at
 */
record Dialect(Charset encoding, char separator, boolean spaced, int skipLines) {
  Dialect withSeparator(char other) {
    return new Dialect(encoding, other, spaced, skipLines);
  }

  Dialect withSpaces() {
    return new Dialect(encoding, separator, true, skipLines);
  }

  Dialect skipping(int lines) {
    return new Dialect(encoding, separator, spaced, lines);
  }

  String describeSeparator() {
    return separator == '\t' ? "a tab" : "\"" + separator + "\"";
  }
}
