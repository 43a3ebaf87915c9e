package dev.sluice.nodes.print.pdf;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.zip.DeflaterOutputStream;

/** Spells the simplest parts of PDF. */
public final class Syntax {
  private static final int SCALE = 1000;

  private Syntax() {}

  /** Appends a number with up to three decimals, and a blank. */
  public static StringBuilder number(StringBuilder out, double value) {
    long scaled = Math.round(Math.abs(value) * SCALE);
    if (value < 0 && scaled > 0) {
      out.append('-');
    }
    out.append(scaled / SCALE);
    long fraction = scaled % SCALE;
    if (fraction > 0) {
      out.append('.');
      for (int unit = SCALE / 10; fraction > 0; unit /= 10) {
        out.append((char) ('0' + fraction / unit));
        fraction %= unit;
      }
    }
    return out.append(' ');
  }

  /** Appends a number with all its digits, and a blank. */
  public static StringBuilder exactNumber(StringBuilder out, float value) {
    return out.append(new BigDecimal(Float.toString(value)).toPlainString()).append(' ');
  }

  /** Appends a glyph's number or a UTF-16 unit as four hex digits. */
  public static StringBuilder code(StringBuilder out, int code) {
    for (int shift = 12; shift >= 0; shift -= 4) {
      out.append("0123456789abcdef".charAt((code >> shift) & 0xf));
    }
    return out;
  }

  static String reference(int object) {
    return object + " 0 R";
  }

  public static byte[] deflate(CharSequence text) {
    return deflate(text.toString().getBytes(StandardCharsets.ISO_8859_1));
  }

  static byte[] deflate(byte[] bytes) {
    ByteArrayOutputStream packed = new ByteArrayOutputStream(bytes.length / 2 + 64);
    try (OutputStream out = new DeflaterOutputStream(packed)) {
      out.write(bytes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return packed.toByteArray();
  }
}
