package dev.sluice.nodes.core.sequence;

import dev.sluice.api.value.Values;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/**
 * A way to cut text into pieces. It serves Buffers too, as text with one character for each byte.
 */
sealed interface Cut {
  /**
   * Removes the finished pieces from a text and returns them.
   *
   * @param searched how much of the text is known to hold no finished piece
   */
  List<String> take(StringBuilder text, int searched, boolean binary);

  /** Tells {@code join} how to undo it. */
  void describe(Parts parts, boolean binary);

  /** At each separator. */
  record At(Separator separator) implements Cut {
    @Override
    public List<String> take(StringBuilder text, int searched, boolean binary) {
      String mark =
          binary ? new String(separator.bytes(), StandardCharsets.ISO_8859_1) : separator.text();
      List<String> pieces = new ArrayList<>();
      int start = 0;
      int end = text.indexOf(mark, searched - mark.length() + 1);
      while (end >= 0) {
        pieces.add(text.substring(start, end));
        start = end + mark.length();
        end = text.indexOf(mark, start);
      }
      text.delete(0, start);
      return pieces;
    }

    @Override
    public void describe(Parts parts, boolean binary) {
      parts.set(Parts.SEPARATOR, Values.copy(separator.written()));
    }
  }

  /** Into pieces of one length. */
  record Every(int length) implements Cut {
    @Override
    public List<String> take(StringBuilder text, int searched, boolean binary) {
      List<String> pieces = new ArrayList<>();
      int start = 0;
      for (; text.length() - start >= length; start += length) {
        pieces.add(text.substring(start, start + length));
      }
      text.delete(0, start);
      return pieces;
    }

    @Override
    public void describe(Parts parts, boolean binary) {
      if (!binary) {
        parts.set(Parts.SEPARATOR, "");
      }
      parts.set(Parts.LENGTH, (long) length);
    }
  }
}
