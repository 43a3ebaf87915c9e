package dev.sluice.formats.csv;

import dev.sluice.api.rows.ByteSearch;

/** Checks UTF-8 without decoding it, by table 3-7 of the Unicode standard. */
final class Utf8 {
  private Utf8() {}

  static boolean isValid(byte[] bytes, int from, int to) {
    int at = ByteSearch.nextNonAscii(bytes, from, to);
    while (at < to) {
      int lead = Byte.toUnsignedInt(bytes[at]);
      int end = at + (lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4);
      if (end > to || !mayStartWith(lead, Byte.toUnsignedInt(bytes[at + 1]))) {
        return false;
      }
      for (at++; at < end; at++) {
        if (!ByteSearch.isContinuation(bytes[at])) {
          return false;
        }
      }
      if (at < to && bytes[at] >= 0) {
        at = ByteSearch.nextNonAscii(bytes, at, to);
      }
    }
    return true;
  }

  /** Rules out needlessly long forms, surrogates, and what lies past the last code point. */
  private static boolean mayStartWith(int lead, int second) {
    return switch (lead) {
      case 0xE0 -> second >= 0xA0;
      case 0xED -> second < 0xA0;
      case 0xF0 -> second >= 0x90;
      case 0xF4 -> second < 0x90;
      default -> lead >= 0xC2 && lead < 0xF4;
    };
  }
}
