package dev.sluice.nodes.core.parser;

import org.jspecify.annotations.Nullable;

/**
 * Decides which cells are numbers. Those with a plus or a leading zero are codes, and stay text.
 */
final class CsvNumbers {
  private CsvNumbers() {}

  /** The cell's number, or else the cell. */
  static Object read(String cell, CsvSpec spec) {
    String text = cell.strip();
    if (text.isEmpty() || isCode(text)) {
      return cell;
    }
    Number number = spec == CsvSpec.RFC ? anyNumber(text) : legacyNumber(text);
    return number == null ? cell : number;
  }

  private static boolean isCode(String text) {
    int start = text.charAt(0) == '-' ? 1 : 0;
    return text.charAt(0) == '+'
        || (text.length() > start + 1
            && text.charAt(start) == '0'
            && isDigit(text.charAt(start + 1)));
  }

  private static @Nullable Number anyNumber(String text) {
    Number decimal = Numerals.decimal(text);
    if (decimal != null) {
      return decimal;
    }
    boolean infinite = text.equals("Infinity") || text.equals("-Infinity");
    return infinite ? Double.valueOf(text) : Numerals.prefixed(text, false);
  }

  private static @Nullable Number legacyNumber(String text) {
    return text.endsWith(".") ? null : Numerals.decimal(text);
  }

  private static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }
}
