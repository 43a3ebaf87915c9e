package dev.sluice.jdbc.load;

import static dev.sluice.api.rows.ColumnType.OPEN;
import static dev.sluice.jdbc.load.Spellings.twoDigits;

import dev.sluice.api.rows.ByteSearch;
import dev.sluice.api.rows.ColumnType;
import dev.sluice.api.rows.ColumnType.Kind;
import java.time.LocalDate;
import java.util.stream.LongStream;

/**
 * Reads the cells of one column straight from a file's bytes, where they have the usual {@linkplain
 * Spellings spelling} and surely fit. Any other cell is left to the column's {@link Fit}, which
 * alone refuses values. It holds the cell that was read last.
 */
final class PlainCell {
  private static final int LONG_DIGITS = 18;
  private static final int FLOAT_DIGITS = 6;
  private static final int MICRO_DIGITS = 6;
  private static final long[] POWERS_OF_TEN =
      LongStream.iterate(1, power -> power * 10).limit(LONG_DIGITS + 1).toArray();

  private final ColumnType type;
  private byte[] bytes = {};
  private int start;
  private int end;
  private long digits;
  private int whole;
  private int scale;

  PlainCell(ColumnType type) {
    this.type = type;
  }

  /** Moves to a cell, and tells whether it is plain. */
  boolean read(byte[] utf8, int from, int to) {
    bytes = utf8;
    start = from;
    end = to;
    return switch (type.kind()) {
      case TEXT -> fitsLength() && !hasNul();
      case INTEGER -> readNumber() && scale == 0 && fitsBits();
      case DECIMAL -> readNumber() && takeColumnsScale();
      case FLOAT -> readNumber() && whole + scale <= exactDigits();
      case DATE -> Spellings.kindOf(utf8, from, to) == Kind.DATE;
      case TIMESTAMP -> Spellings.kindOf(utf8, from, to) == Kind.TIMESTAMP && fitsFraction();
      default -> false;
    };
  }

  private boolean fitsLength() {
    return type.size() == OPEN
        || end - start <= type.size()
        || ByteSearch.countCodePoints(bytes, start, end) <= type.size();
  }

  private boolean hasNul() {
    int at = start - 1;
    do {
      at = ByteSearch.nextMark(bytes, at + 1, end, (byte) 0, (byte) 0);
    } while (at < end && bytes[at] != 0);
    return at < end;
  }

  private boolean readNumber() {
    int point = Spellings.pointOfNumber(bytes, start, end);
    if (point < 0) {
      return false;
    }
    boolean negative = bytes[start] == '-';
    int first = negative ? start + 1 : start;
    whole = point - first;
    scale = Math.max(0, end - point - 1);
    long magnitude = appendDigits(appendDigits(0, first, point), point + 1, end);
    digits = negative ? -magnitude : magnitude;
    return whole + scale <= LONG_DIGITS;
  }

  private long appendDigits(long number, int from, int to) {
    long longer = number;
    for (int i = from; i < to; i++) {
      longer = longer * 10 + (bytes[i] - '0');
    }
    return longer;
  }

  private boolean fitsBits() {
    int bits = type.size();
    return bits == OPEN || bits >= Long.SIZE || digits >> (bits - 1) == digits >> (Long.SIZE - 1);
  }

  private boolean takeColumnsScale() {
    int wanted = type.scale() == OPEN ? scale : type.scale();
    if (wanted < scale || whole + wanted > Evidence.DOUBLE_DIGITS) {
      return false;
    }
    digits *= POWERS_OF_TEN[wanted - scale];
    scale = wanted;
    return type.size() == OPEN || whole + scale <= type.size();
  }

  private int exactDigits() {
    return type.size() == Float.SIZE ? FLOAT_DIGITS : Evidence.DOUBLE_DIGITS;
  }

  private boolean fitsFraction() {
    return type.scale() == OPEN || fractionDigits() <= type.scale();
  }

  private int fractionDigits() {
    return Math.max(0, end - start - Spellings.SECONDS_LENGTH - 1);
  }

  byte[] bytes() {
    return bytes;
  }

  int start() {
    return start;
  }

  int end() {
    return end;
  }

  /** A number without its point. A decimal has at most 15 digits. */
  long digits() {
    return digits;
  }

  /** How many of the {@link #digits} follow the point. */
  int scale() {
    return scale;
  }

  /** A double holds both operands exactly, so this is the nearest one to the number. */
  double real() {
    return (double) digits / POWERS_OF_TEN[scale];
  }

  long epochDay() {
    int year = Spellings.year(bytes, start);
    return LocalDate.of(year, twoDigits(bytes, start + 5), twoDigits(bytes, start + 8))
        .toEpochDay();
  }

  long microOfDay() {
    int time = start + Spellings.DATE_LENGTH + 1;
    int minutes = twoDigits(bytes, time) * 60 + twoDigits(bytes, time + 3);
    int seconds = minutes * 60 + twoDigits(bytes, time + 6);
    int fraction = fractionDigits();
    return appendDigits(seconds, end - fraction, end) * POWERS_OF_TEN[MICRO_DIGITS - fraction];
  }
}
