package dev.sluice.api.rows;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Searches UTF-8 text eight bytes at a time, for the few bytes that a format cares about. */
public final class ByteSearch {
  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final long LOW_BITS = 0x0101010101010101L;
  private static final long HIGH_BITS = 0x8080808080808080L;
  private static final int LAST_CONTROL = '\r';

  /** A character must have its shortest spelling. */
  private static final int[] LEAST_OF_LENGTH = {0, 0, 0x80, 0x800, 0x10000};

  private ByteSearch() {}

  /**
   * Where the next byte is that is one of the two, or a control character from NUL to the carriage
   * return. That is {@code to} if there is none.
   */
  public static int nextMark(byte[] bytes, int from, int to, byte one, byte other) {
    long ones = LOW_BITS * Byte.toUnsignedLong(one);
    long others = LOW_BITS * Byte.toUnsignedLong(other);
    int at = from;
    while (at < to && at <= bytes.length - Long.BYTES) {
      long word = (long) WORDS.get(bytes, at);
      long marks = below(word ^ ones, 1) | below(word ^ others, 1) | below(word, LAST_CONTROL + 1);
      if (marks != 0) {
        return Math.min(to, at + firstFlagged(marks));
      }
      at += Long.BYTES;
    }
    while (at < to && bytes[at] != one && bytes[at] != other && !isControl(bytes[at])) {
      at++;
    }
    return Math.min(at, to);
  }

  /** Where the next byte outside ASCII is, or {@code to}. */
  private static int nextNonAscii(byte[] bytes, int from, int to) {
    int at = from;
    while (at < to && at <= bytes.length - Long.BYTES) {
      long marks = (long) WORDS.get(bytes, at) & HIGH_BITS;
      if (marks != 0) {
        return Math.min(to, at + firstFlagged(marks));
      }
      at += Long.BYTES;
    }
    while (at < to && bytes[at] >= 0) {
      at++;
    }
    return Math.min(at, to);
  }

  /**
   * Whether the bytes are well-formed UTF-8. A decoder would tell too, but it writes each
   * character, and slows down at the first outside ASCII.
   */
  public static boolean isUtf8(byte[] bytes, int from, int to) {
    int at = nextNonAscii(bytes, from, to);
    while (at < to) {
      int length = lengthOfCharacter(bytes, at, to);
      if (length == 0) {
        return false;
      }
      at = nextNonAscii(bytes, at + length, to);
    }
    return true;
  }

  /** Of the character outside ASCII that starts there, or 0 if none does. */
  private static int lengthOfCharacter(byte[] bytes, int start, int to) {
    // The first byte has as many leading ones as the character has bytes.
    int length = Integer.numberOfLeadingZeros(~bytes[start]) - (Integer.SIZE - Byte.SIZE);
    if (length < 2 || length >= LEAST_OF_LENGTH.length || length > to - start) {
      return 0;
    }
    int codePoint = bytes[start] & (0x7F >> length);
    for (int i = start + 1; i < start + length; i++) {
      if (!isContinuation(bytes[i])) {
        return 0;
      }
      codePoint = (codePoint << 6) | (bytes[i] & 0x3F);
    }
    boolean inRange = codePoint >= LEAST_OF_LENGTH[length] && Character.isValidCodePoint(codePoint);
    boolean isSurrogate =
        codePoint >= Character.MIN_SURROGATE && codePoint <= Character.MAX_SURROGATE;
    return inRange && !isSurrogate ? length : 0;
  }

  /** How many characters the bytes spell. */
  public static int countCodePoints(byte[] bytes, int from, int to) {
    int count = 0;
    for (int i = from; i < to; i++) {
      count += isContinuation(bytes[i]) ? 0 : 1;
    }
    return count;
  }

  /** Whether a byte is part of a character, but not its first. */
  public static boolean isContinuation(byte value) {
    return (value & 0xC0) == 0x80;
  }

  private static boolean isControl(byte value) {
    return value >= 0 && value <= LAST_CONTROL;
  }

  /** Flags the bytes below a limit. A borrow may flag others too, but only after the first. */
  private static long below(long word, int limit) {
    return (word - LOW_BITS * limit) & ~word & HIGH_BITS;
  }

  private static int firstFlagged(long marks) {
    return Long.numberOfTrailingZeros(marks) >>> 3;
  }
}
