package dev.sluice.jdbc.load;

import dev.sluice.api.rows.ColumnType.Kind;
import java.nio.charset.StandardCharsets;
import java.time.Month;
import java.time.Year;
import java.util.Arrays;

/**
 * Recognises text that a typed column would give back. {@code 0042}, {@code +15} and {@code 9E2}
 * can be read as numbers too, but would not come back as they were.
 */
final class Spellings {
  static final int DATE_LENGTH = "0000-00-00".length();
  static final int SECONDS_LENGTH = "0000-00-00 00:00:00".length();
  static final int MICROS_LENGTH = "0000-00-00 00:00:00.000000".length();

  private static final byte[] TRUE = "true".getBytes(StandardCharsets.US_ASCII);
  private static final byte[] FALSE = "false".getBytes(StandardCharsets.US_ASCII);

  private Spellings() {}

  /** Where the point of a number is, or its end if it has none, or -1 for any other text. */
  static int pointOfNumber(byte[] text, int start, int end) {
    int first = start < end && text[start] == '-' ? start + 1 : start;
    int point = end;
    int anyDigit = 0;
    for (int i = first; i < end; i++) {
      if (isDigit(text[i])) {
        anyDigit |= text[i] - '0';
      } else if (text[i] == '.' && point == end && i + 1 < end) {
        point = i;
      } else {
        return -1;
      }
    }
    boolean padded = point - first > 1 && text[first] == '0';
    boolean minusZero = anyDigit == 0 && first > start;
    return point == first || padded || minusZero ? -1 : point;
  }

  /** A date, a timestamp, a truth value, or else text. */
  static Kind kindOf(byte[] text, int start, int end) {
    if (end - start == DATE_LENGTH) {
      return isDate(text, start) ? Kind.DATE : Kind.TEXT;
    }
    if (end - start >= SECONDS_LENGTH) {
      return isDate(text, start) && hasTime(text, start, end) ? Kind.TIMESTAMP : Kind.TEXT;
    }
    boolean truthValue =
        Arrays.equals(text, start, end, TRUE, 0, TRUE.length)
            || Arrays.equals(text, start, end, FALSE, 0, FALSE.length);
    return truthValue ? Kind.BOOLEAN : Kind.TEXT;
  }

  private static boolean isDate(byte[] text, int start) {
    int year = year(text, start);
    int month = twoDigits(text, start + 5);
    int day = twoDigits(text, start + 8);
    return text[start + 4] == '-'
        && text[start + 7] == '-'
        && year >= 1
        && month >= 1
        && month <= 12
        && day >= 1
        && (day <= 28 || day <= Month.of(month).length(Year.isLeap(year)));
  }

  private static boolean hasTime(byte[] text, int start, int end) {
    int time = start + DATE_LENGTH + 1;
    return (text[time - 1] == ' ' || text[time - 1] == 'T')
        && isBelow(twoDigits(text, time), 24)
        && text[time + 2] == ':'
        && isBelow(twoDigits(text, time + 3), 60)
        && text[time + 5] == ':'
        && isBelow(twoDigits(text, time + 6), 60)
        && (end - start == SECONDS_LENGTH || hasFraction(text, start, end));
  }

  private static boolean hasFraction(byte[] text, int start, int end) {
    int point = start + SECONDS_LENGTH;
    boolean fits = text[point] == '.' && point + 1 < end && end - start <= MICROS_LENGTH;
    for (int i = point + 1; fits && i < end; i++) {
      fits = isDigit(text[i]);
    }
    return fits;
  }

  /** The number that four digits spell, or a negative one. */
  static int year(byte[] text, int start) {
    return twoDigits(text, start) * 100 + twoDigits(text, start + 2);
  }

  /** The number, or one so negative that no sum with it is a year. */
  static int twoDigits(byte[] text, int start) {
    boolean digits = isDigit(text[start]) && isDigit(text[start + 1]);
    return digits ? (text[start] - '0') * 10 + text[start + 1] - '0' : -10_000;
  }

  static String ascii(byte[] text, int start, int end) {
    return new String(text, start, end - start, StandardCharsets.US_ASCII);
  }

  private static boolean isBelow(int number, int limit) {
    return number >= 0 && number < limit;
  }

  private static boolean isDigit(byte next) {
    return next >= '0' && next <= '9';
  }
}
