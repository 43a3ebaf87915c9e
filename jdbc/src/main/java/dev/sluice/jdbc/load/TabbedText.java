package dev.sluice.jdbc.load;

import dev.sluice.api.rows.ByteSearch;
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
  private static final byte BACKSLASH = '\\';

  private final Function<Object, String> spelling;

  /** The function spells whatever is not text, a number, or a date of the years 1 to 9999. */
  TabbedText(Function<Object, String> spelling) {
    this.spelling = spelling;
  }

  @Override
  public void put(int column, @Nullable Object value, Bytes out) {
    separate(column, out);
    putValue(value, out);
  }

  @Override
  public void putPlain(int column, PlainCell cell, Bytes out) {
    separate(column, out);
    putEscaped(cell.bytes(), cell.start(), cell.end(), out);
  }

  @Override
  public void endRow(Bytes out) {
    out.putByte('\n');
  }

  private static void separate(int column, Bytes out) {
    if (column > 0) {
      out.putByte('\t');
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
    putEscaped(utf8, 0, utf8.length, out);
  }

  private static void putEscaped(byte[] utf8, int from, int to, Bytes out) {
    int copied = from;
    for (int at = nextSpecial(utf8, from, to); at < to; at = nextSpecial(utf8, at + 1, to)) {
      char escape = escapeOf(utf8[at]);
      if (escape != 0) {
        out.put(utf8, copied, at);
        out.putByte(BACKSLASH);
        out.putByte(escape);
        copied = at + 1;
      }
    }
    out.put(utf8, copied, to);
  }

  private static int nextSpecial(byte[] utf8, int from, int to) {
    return ByteSearch.nextMark(utf8, from, to, BACKSLASH, BACKSLASH);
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
