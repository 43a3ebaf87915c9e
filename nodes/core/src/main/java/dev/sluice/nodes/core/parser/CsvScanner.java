package dev.sluice.nodes.core.parser;

import dev.sluice.api.FlowException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Cuts text into lines of cells. Flows rely on what Node-RED makes of stray quotes, which differs
 * from any library's reading.
 */
final class CsvScanner {
  private final String text;
  private final String separator;
  private final char separatorStart;
  private final CsvSpec spec;
  private final List<@Nullable String> cells = new ArrayList<>();
  private final StringBuilder cell = new StringBuilder();
  private int position;
  private boolean finished;
  private boolean sawStrayQuote;

  /** Whether a cell of this line began with a quote, and has not ended with one. */
  private boolean awaitsQuote;

  private int unclosedAt = -1;

  CsvScanner(String text, String separator, CsvSpec spec) {
    this.text = text;
    this.separator = separator;
    this.separatorStart = separator.charAt(0);
    this.spec = spec;
    this.position = text.startsWith("\uFEFF") ? 1 : 0;
  }

  /** Whether another line follows. What comes after the last line break counts, even if empty. */
  boolean hasNext() {
    return !finished;
  }

  boolean isAtEnd() {
    return position == text.length();
  }

  /** Whether a quote stood anywhere but around a whole cell, or doubled inside one. */
  boolean sawStrayQuote() {
    return sawStrayQuote;
  }

  /** The line of a quote that was never closed, or 0. */
  int unclosedLine() {
    return unclosedAt < 0 ? 0 : (int) text.substring(0, unclosedAt + 1).lines().count();
  }

  /** Passes over lines, whatever quotes are in them. */
  void skipLines(long count) {
    for (long skipped = 0; skipped < count && !finished; skipped++) {
      while (!isAtEnd() && !isLineBreak(text.charAt(position))) {
        position++;
      }
      endLine();
    }
  }

  void skipBlankLines() {
    while (!isAtEnd() && isLineBreak(text.charAt(position))) {
      position++;
    }
  }

  /** The next line's cells, with null for a bare empty one. The list is used again for the next. */
  List<@Nullable String> next() {
    cells.clear();
    awaitsQuote = false;
    cells.add(nextCell());
    while (isSeparator(position)) {
      position += separator.length();
      cells.add(nextCell());
    }
    endLine();
    return cells;
  }

  private void endLine() {
    finished = isAtEnd();
    if (!finished) {
      position += text.startsWith("\r\n", position) ? 2 : 1;
    }
  }

  private @Nullable String nextCell() {
    int start = position;
    skipBareText();
    if (!isQuote(position)) {
      return start == position ? null : text.substring(start, position);
    }
    cell.setLength(0);
    cell.append(text, start, position);
    if (spec == CsvSpec.LEGACY) {
      readLegacyCell();
    } else {
      readRfcCell(start == position);
    }
    return cell.toString();
  }

  /** Any quote starts a quoted stretch. */
  private void readLegacyCell() {
    while (isQuote(position)) {
      appendQuotedText();
      appendBareText();
    }
  }

  /** Only a cell's first character starts a quoted stretch. Later quotes are text. */
  private void readRfcCell(boolean startsWithQuote) {
    if (startsWithQuote) {
      int opening = position;
      appendQuotedText();
      if (unclosedAt == opening) {
        throw new FlowException(
            "Not valid CSV: a quote in line "
                + unclosedLine()
                + " is never closed. Close it, or remove it.");
      }
      if (isCellEnd(position)) {
        return;
      }
      awaitsQuote = true;
      cell.append('"');
      appendBareText();
    }
    sawStrayQuote = true;
    while (isQuote(position)) {
      position++;
      if (awaitsQuote && isCellEnd(position)) {
        awaitsQuote = false;
        return;
      }
      cell.append('"');
      position += isQuote(position) ? 1 : 0;
      appendBareText();
    }
  }

  /** Reads from an opening quote past the closing one. */
  private void appendQuotedText() {
    int opening = position;
    while (true) {
      int closing = text.indexOf('"', position + 1);
      if (closing < 0) {
        cell.append(text, position + 1, text.length());
        position = text.length();
        unclosedAt = opening;
        return;
      }
      cell.append(text, position + 1, closing);
      position = closing + 1;
      if (!isQuote(position)) {
        return;
      }
      cell.append('"');
    }
  }

  private void appendBareText() {
    int start = position;
    skipBareText();
    cell.append(text, start, position);
  }

  private void skipBareText() {
    int at = position;
    while (at < text.length()) {
      char c = text.charAt(at);
      if (c == '"' || isLineBreak(c) || (c == separatorStart && isSeparator(at))) {
        break;
      }
      at++;
    }
    position = at;
  }

  private boolean isCellEnd(int at) {
    return at == text.length() || isLineBreak(text.charAt(at)) || isSeparator(at);
  }

  private boolean isSeparator(int at) {
    return text.startsWith(separator, at);
  }

  private boolean isQuote(int at) {
    return at < text.length() && text.charAt(at) == '"';
  }

  private static boolean isLineBreak(char c) {
    return c == '\n' || c == '\r';
  }
}
