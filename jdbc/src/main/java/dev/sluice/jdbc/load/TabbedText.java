package dev.sluice.jdbc.load;

import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.temporal.ChronoField;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Rows as lines with tabs between their values, backslash escapes and {@code \N} for NULL. Both
 * PostgreSQL's COPY and MariaDB's LOAD DATA read this; they differ in how some values are spelled.
 */
final class TabbedText implements RowEncoder {

  private static final int LAST_PLAIN_YEAR = 9999;

  private final Function<Object, String> spelling;

  /** The function spells whatever is not text, a number, or a date of the years 1 to 9999. */
  TabbedText(Function<Object, String> spelling) {
    this.spelling = spelling;
  }

  @Override
  public void encode(Object[] row, Bytes out) {
    for (int i = 0; i < row.length; i++) {
      putValue(row[i], out);
      out.putByte(i == row.length - 1 ? '\n' : '\t');
    }
  }

  private void putValue(@Nullable Object value, Bytes out) {
    if (value instanceof String text) {
      putEscaped(text, out);
    } else if (value == null) {
      out.putByte('\\');
      out.putByte('N');
    } else if (value instanceof Long number && number >= 0) {
      out.putDigits(number, 1);
    } else if (value instanceof BigDecimal decimal) {
      out.putText(decimal.toPlainString());
    } else if (value instanceof Number) {
      out.putText(value.toString());
    } else if (value instanceof LocalDate date && isPlain(date.getYear())) {
      putDate(date, out);
    } else if (value instanceof LocalDateTime stamp && isPlain(stamp.getYear())) {
      putDate(stamp.toLocalDate(), out);
      out.putByte(' ');
      putTime(stamp.toLocalTime(), out);
    } else if (value instanceof LocalTime time) {
      putTime(time, out);
    } else {
      putEscaped(spelling.apply(value), out);
    }
  }

  private static boolean isPlain(int year) {
    return year >= 1 && year <= LAST_PLAIN_YEAR;
  }

  private static void putDate(LocalDate date, Bytes out) {
    out.putDigits(date.getYear(), 4);
    out.putByte('-');
    out.putDigits(date.getMonthValue(), 2);
    out.putByte('-');
    out.putDigits(date.getDayOfMonth(), 2);
  }

  private static void putTime(LocalTime time, Bytes out) {
    out.putDigits(time.getHour(), 2);
    out.putByte(':');
    out.putDigits(time.getMinute(), 2);
    out.putByte(':');
    out.putDigits(time.getSecond(), 2);
    int micros = time.get(ChronoField.MICRO_OF_SECOND);
    if (micros != 0) {
      out.putByte('.');
      out.putDigits(micros, 6);
    }
  }

  private static void putEscaped(String text, Bytes out) {
    byte[] utf8 = text.getBytes(StandardCharsets.UTF_8);
    int copied = 0;
    for (int i = 0; i < utf8.length; i++) {
      int next = utf8[i] & 0xFF;
      char escape = next <= '\r' || next == '\\' ? escapeOf(next) : 0;
      if (escape != 0) {
        out.put(utf8, copied, i);
        out.putByte('\\');
        out.putByte(escape);
        copied = i + 1;
      }
    }
    out.put(utf8, copied, utf8.length);
  }

  private static char escapeOf(int special) {
    return switch (special) {
      case 0 -> '0';
      case '\t' -> 't';
      case '\n' -> 'n';
      case '\r' -> 'r';
      case '\\' -> '\\';
      default -> 0;
    };
  }
}
