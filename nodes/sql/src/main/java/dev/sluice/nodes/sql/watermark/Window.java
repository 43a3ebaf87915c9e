package dev.sluice.nodes.sql.watermark;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The delivered rows that will be read again, each as a hash at a {@linkplain Points#rough rough
 * point}.
 */
final class Window {

  static final int MOST_ROWS = 4_000_000;

  /** Each stored piece becomes one string in JSON, and those have a limit. */
  private static final int ROWS_A_PIECE = 1 << 16;

  private static final int RUN_BYTES = Double.BYTES + Integer.BYTES;

  private double[] points = new double[64];
  private long[] hashes = new long[64];
  private int size;

  /** The highest point of the rows for which there was no room. */
  private double overflow = Double.NEGATIVE_INFINITY;

  int size() {
    return size;
  }

  boolean isFull() {
    return size == points.length;
  }

  void add(double point, long hash) {
    if (isFull()) {
      grow();
    }
    points[size] = point;
    hashes[size++] = hash;
  }

  private void grow() {
    points = Arrays.copyOf(points, size * 2);
    hashes = Arrays.copyOf(hashes, size * 2);
  }

  /** Forgets the rows that will not be read again, and leaves room for as many as remain. */
  void dropBelow(double floor) {
    int kept = 0;
    for (int i = 0; i < size; i++) {
      if (points[i] >= floor) {
        points[kept] = points[i];
        hashes[kept++] = hashes[i];
      }
    }
    size = kept;
    if (size > MOST_ROWS) {
      // That matters only if the floor has not passed them by the end.
      overflow = Math.max(overflow, Arrays.stream(points, 0, size).max().orElseThrow());
      size = 0;
    } else if (size > points.length / 2) {
      grow();
    }
  }

  /** Whether it holds every row that was added at the floor or above. */
  boolean isCompleteFrom(double floor) {
    return overflow == Double.NEGATIVE_INFINITY || overflow < floor;
  }

  /** The rows as they are now, to be ticked off in one read. */
  Checklist checklist() {
    return new Checklist(Arrays.copyOf(hashes, size));
  }

  /** Pieces made of runs: a point, the number of its rows, and their hashes. */
  List<Object> write() {
    List<Object> pieces = new ArrayList<>();
    for (int start = 0; start < size; start += ROWS_A_PIECE) {
      pieces.add(piece(start, Math.min(size, start + ROWS_A_PIECE)));
    }
    return pieces;
  }

  private byte[] piece(int start, int end) {
    byte[] bytes = new byte[(end - start) * (RUN_BYTES + Long.BYTES)];
    ByteBuffer piece = ByteBuffer.wrap(bytes);
    for (int first = start, next = start; first < end; first = next) {
      while (next < end && points[next] == points[first]) {
        next++;
      }
      piece.putDouble(points[first]).putInt(next - first);
      Arrays.stream(hashes, first, next).forEach(piece::putLong);
    }
    return Arrays.copyOf(bytes, piece.position());
  }

  void read(List<?> pieces) {
    for (Object bytes : pieces) {
      ByteBuffer piece = ByteBuffer.wrap((byte[]) bytes);
      while (piece.hasRemaining()) {
        double point = piece.getDouble();
        for (int rows = piece.getInt(); rows > 0; rows--) {
          add(point, piece.getLong());
        }
      }
    }
  }

  /** Counts hashes, so that of three equal rows one is new if two were delivered. */
  static final class Checklist {
    private final long[] distinct;
    private final int[] left;
    private int size;

    private Checklist(long[] hashes) {
      Arrays.sort(hashes);
      distinct = hashes;
      left = new int[hashes.length];
      for (long hash : hashes) {
        if (size == 0 || distinct[size - 1] != hash) {
          distinct[size++] = hash;
        }
        left[size - 1]++;
      }
    }

    /** Whether such a row was still on the list. */
    boolean tickOff(long hash) {
      int index = Arrays.binarySearch(distinct, 0, size, hash);
      return index >= 0 && left[index]-- > 0;
    }
  }
}
