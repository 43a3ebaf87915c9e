package dev.sluice.jdbc.load;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/**
 * A growing array of bytes in network order, without the locks and calls per byte of the JDK's
 * streams.
 */
final class Bytes {
  private static final int MOST_DIGITS = 19;
  private static final VarHandle INTS =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

  private byte[] array = new byte[512];
  private int size;

  /** The live array, of which the first {@link #size} bytes count. */
  byte[] array() {
    return array;
  }

  int size() {
    return size;
  }

  void cutTo(int length) {
    size = length;
  }

  void putByte(int value) {
    reserve(1);
    array[size++] = (byte) value;
  }

  void putShort(int value) {
    reserve(Short.BYTES);
    array[size++] = (byte) (value >> 8);
    array[size++] = (byte) value;
  }

  void putInt(int value) {
    reserve(Integer.BYTES);
    INTS.set(array, size, value);
    size += Integer.BYTES;
  }

  void putLong(long value) {
    reserve(Long.BYTES);
    LONGS.set(array, size, value);
    size += Long.BYTES;
  }

  void put(byte[] bytes) {
    put(bytes, 0, bytes.length);
  }

  void put(byte[] bytes, int from, int to) {
    reserve(to - from);
    System.arraycopy(bytes, from, array, size, to - from);
    size += to - from;
  }

  void putText(String text) {
    put(text.getBytes(StandardCharsets.UTF_8));
  }

  /** Spells a number that is not negative, with leading zeros up to the width. */
  void putDigits(long number, int width) {
    int length = 1;
    for (long limit = 10; length < MOST_DIGITS && number >= limit; limit *= 10) {
      length++;
    }
    length = Math.max(length, width);
    reserve(length);
    long rest = number;
    for (int i = size + length - 1; i >= size; i--) {
      array[i] = (byte) ('0' + rest % 10);
      rest /= 10;
    }
    size += length;
  }

  private void reserve(int more) {
    if (array.length - size < more) {
      array = Arrays.copyOf(array, Math.addExact(size, Math.max(more, size)));
    }
  }
}
