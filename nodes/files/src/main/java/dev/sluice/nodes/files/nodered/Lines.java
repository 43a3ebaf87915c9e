package dev.sluice.nodes.files.nodered;

import java.io.IOException;
import java.io.Reader;
import org.jspecify.annotations.Nullable;

/**
 * Cuts text at line feeds, as Node-RED does: a carriage return stays in its line, and what follows
 * the last line feed is a line even if it is empty. So joining the lines gives the text again.
 */
final class Lines {
  private final Reader text;
  private final char[] buffer = new char[1 << 14];
  private int position;
  private int limit;

  Lines(Reader text) {
    this.text = text;
  }

  /** Null after the last. */
  @Nullable String next() throws IOException {
    if (limit < 0) {
      return null;
    }
    StringBuilder line = new StringBuilder();
    while (limit >= 0) {
      int start = position;
      while (position < limit && buffer[position] != '\n') {
        position++;
      }
      line.append(buffer, start, position - start);
      FileIn.requireWithinLimit(line.length());
      if (position++ < limit) {
        break;
      }
      position = 0;
      limit = text.read(buffer);
    }
    return line.toString();
  }
}
