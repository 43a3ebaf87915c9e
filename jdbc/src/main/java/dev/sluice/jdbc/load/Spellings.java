package dev.sluice.jdbc.load;

import dev.sluice.api.rows.ColumnType.Kind;
import java.time.Month;
import java.time.Year;

/**
 * Recognises text that a typed column would give back. {@code 0042}, {@code +15} and {@code 9E2}
 * can be read as numbers too, but would not come back as they were.
 */
final class Spellings {
  private static final String DATE = "0000-00-00";
  private static final String SECONDS = "0000-00-00 00:00:00";
  private static final String MICROS = "0000-00-00 00:00:00.000000";

  private Spellings() {}

  /** Where the point of a number is, or its length if it has none, or -1 for any other text. */
  static int pointOfNumber(String text) {
    int start = text.startsWith("-") ? 1 : 0;
    int point = text.length();
    boolean zero = true;
    for (int i = start; i < text.length(); i++) {
      char next = text.charAt(i);
      if (isDigit(next)) {
        zero &= next == '0';
      } else if (next == '.' && point == text.length() && i + 1 < text.length()) {
        point = i;
      } else {
        return -1;
      }
    }
    boolean padded = point - start > 1 && text.charAt(start) == '0';
    return point == start || padded || (zero && start == 1) ? -1 : point;
  }

  /** A date, a timestamp, a truth value, or else text. */
  static Kind kindOf(String text) {
    int length = text.length();
    if (length == DATE.length()) {
      return hasShape(text) && isDate(text) ? Kind.DATE : Kind.TEXT;
    }
    if (length == SECONDS.length()
        || (length > SECONDS.length() + 1 && length <= MICROS.length())) {
      return hasShape(text) && isDate(text) && isTime(text) ? Kind.TIMESTAMP : Kind.TEXT;
    }
    return text.equals("true") || text.equals("false") ? Kind.BOOLEAN : Kind.TEXT;
  }

  private static boolean hasShape(String text) {
    for (int i = 0; i < text.length(); i++) {
      char wanted = MICROS.charAt(i);
      char found = text.charAt(i);
      boolean fits =
          wanted == '0' ? isDigit(found) : found == wanted || (wanted == ' ' && found == 'T');
      if (!fits) {
        return false;
      }
    }
    return true;
  }

  private static boolean isDate(String text) {
    int year = twoDigits(text, 0) * 100 + twoDigits(text, 2);
    int month = twoDigits(text, 5);
    int day = twoDigits(text, 8);
    return year > 0
        && month >= 1
        && month <= 12
        && day >= 1
        && day <= Month.of(month).length(Year.isLeap(year));
  }

  private static boolean isTime(String text) {
    return twoDigits(text, 11) < 24 && twoDigits(text, 14) < 60 && twoDigits(text, 17) < 60;
  }

  private static int twoDigits(String text, int start) {
    return (text.charAt(start) - '0') * 10 + text.charAt(start + 1) - '0';
  }

  private static boolean isDigit(char next) {
    return next >= '0' && next <= '9';
  }
}
