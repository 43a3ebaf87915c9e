package dev.sluice.expressions.nodered;

import com.fasterxml.jackson.core.io.NumberOutput;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HexFormat;

/** JSON text that grows, in UTF-8. Writing it takes half as long as with a StringBuilder. */
final class JsonBytes {
  private static final int MAX_LONG_LENGTH = 20;
  private static final int MAX_SIZE = Integer.MAX_VALUE - 8;

  private byte[] bytes = new byte[128];
  private int size;

  int size() {
    return size;
  }

  void ascii(char character) {
    makeRoom(1);
    bytes[size++] = (byte) character;
  }

  void ascii(String text) {
    encoded(text.getBytes(StandardCharsets.US_ASCII));
  }

  void number(long number) {
    makeRoom(MAX_LONG_LENGTH);
    size = NumberOutput.outputLong(number, bytes, size);
  }

  void quoted(String text) {
    makeRoom(text.length() + 2);
    byte[] target = bytes;
    int start = size + 1;
    target[size] = '"';
    for (int i = 0; i < text.length(); i++) {
      char character = text.charAt(i);
      if (character >= 0x80 || needsEscape(character)) {
        size = start + i;
        finishQuoted(text, i);
        return;
      }
      target[start + i] = (byte) character;
    }
    size = start + text.length();
    target[size++] = '"';
  }

  private void finishQuoted(String text, int from) {
    int plainFrom = from;
    for (int i = from; i < text.length(); ) {
      int codePoint = text.codePointAt(i);
      if (needsEscape(codePoint)) {
        encoded(text.substring(plainFrom, i).getBytes(StandardCharsets.UTF_8));
        ascii(escaped((char) codePoint));
        plainFrom = i + 1;
      }
      i += Character.charCount(codePoint);
    }
    encoded(text.substring(plainFrom).getBytes(StandardCharsets.UTF_8));
    ascii('"');
  }

  private static boolean needsEscape(int codePoint) {
    boolean loneSurrogate =
        codePoint >= Character.MIN_SURROGATE && codePoint <= Character.MAX_SURROGATE;
    return codePoint < ' ' || codePoint == '"' || codePoint == '\\' || loneSurrogate;
  }

  static String escaped(char character) {
    int known = "\"\\\b\f\n\r\t".indexOf(character);
    return known < 0
        ? "\\u" + HexFormat.of().toHexDigits(character)
        : "\\" + "\"\\bfnrt".charAt(known);
  }

  private void encoded(byte[] more) {
    makeRoom(more.length);
    System.arraycopy(more, 0, bytes, size, more.length);
    size += more.length;
  }

  private void makeRoom(int more) {
    if (more > bytes.length - size) {
      int needed = Math.addExact(size, more);
      bytes = Arrays.copyOf(bytes, (int) Math.max(needed, Math.min(2L * bytes.length, MAX_SIZE)));
    }
  }

  byte[] toBytes() {
    return Arrays.copyOf(bytes, size);
  }

  @Override
  public String toString() {
    return new String(bytes, 0, size, StandardCharsets.UTF_8);
  }
}
