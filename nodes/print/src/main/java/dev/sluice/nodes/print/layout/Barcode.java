package dev.sluice.nodes.print.layout;

import com.google.zxing.BarcodeFormat;
import com.google.zxing.EncodeHintType;
import com.google.zxing.MultiFormatWriter;
import com.google.zxing.WriterException;
import com.google.zxing.common.BitArray;
import com.google.zxing.common.BitMatrix;
import dev.sluice.api.FlowException;
import dev.sluice.api.Suggestions;
import dev.sluice.api.value.Values;
import java.awt.Dimension;
import java.awt.Rectangle;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * A barcode on a grid of modules, with the quiet zone that scanners need around it.
 *
 * @param rows 1 for a code of bars
 * @param bars runs of dark modules, each one row high
 */
record Barcode(int columns, int rows, List<Rectangle> bars) {
  private static final double DOTS_PER_MILLIMETRE = Typesetter.DOTS_PER_POINT * 72 / 25.4;

  /** A kind of code, and the width of its quiet zone in modules. */
  private record Symbology(BarcodeFormat format, int quietZone) {}

  private static final SortedMap<String, Symbology> KINDS =
      new TreeMap<>(
          Map.of(
              "qr", new Symbology(BarcodeFormat.QR_CODE, 4),
              "datamatrix", new Symbology(BarcodeFormat.DATA_MATRIX, 2),
              "aztec", new Symbology(BarcodeFormat.AZTEC, 1),
              "pdf417", new Symbology(BarcodeFormat.PDF_417, 2),
              "code128", new Symbology(BarcodeFormat.CODE_128, 10),
              "code39", new Symbology(BarcodeFormat.CODE_39, 10),
              "itf", new Symbology(BarcodeFormat.ITF, 10),
              "ean13", new Symbology(BarcodeFormat.EAN_13, 11),
              "ean8", new Symbology(BarcodeFormat.EAN_8, 7),
              "upca", new Symbology(BarcodeFormat.UPC_A, 9)));

  static Barcode encode(String kind, String value) {
    Symbology symbology = KINDS.get(kind);
    if (symbology == null) {
      throw new FlowException(
          "There is no barcode \"" + kind + "\"." + Suggestions.forName(kind, KINDS.keySet()));
    }
    try {
      return of(
          new MultiFormatWriter()
              .encode(value, symbology.format(), 0, 0, hints(symbology.format(), value)),
          symbology.quietZone());
    } catch (WriterException | IllegalArgumentException e) {
      throw new FlowException(
          "%s does not fit the barcode %s: %s."
              .formatted(Values.describe(value), kind, e.getMessage()),
          e);
    }
  }

  private static Map<EncodeHintType, Object> hints(BarcodeFormat format, String value) {
    Map<EncodeHintType, Object> hints = new EnumMap<>(EncodeHintType.class);
    hints.put(EncodeHintType.MARGIN, 0);
    if (format == BarcodeFormat.QR_CODE) {
      // The level that payment codes prescribe.
      hints.put(EncodeHintType.ERROR_CORRECTION, "M");
    }
    // Naming the encoding only where it matters keeps plain codes readable by old scanners.
    if (value.chars().anyMatch(character -> character > 0x7f)) {
      hints.put(EncodeHintType.CHARACTER_SET, "UTF-8");
      hints.put(EncodeHintType.DATA_MATRIX_COMPACT, true);
    }
    return hints;
  }

  private static Barcode of(BitMatrix modules, int quietZone) {
    int above = modules.getHeight() == 1 ? 0 : quietZone;
    List<Rectangle> bars = new ArrayList<>();
    for (int y = 0; y < modules.getHeight(); y++) {
      BitArray row = modules.getRow(y, null);
      for (int start = row.getNextSet(0); start < modules.getWidth(); ) {
        int end = row.getNextUnset(start);
        bars.add(new Rectangle(quietZone + start, above + y, end - start, 1));
        start = row.getNextSet(end);
      }
    }
    return new Barcode(modules.getWidth() + 2 * quietZone, modules.getHeight() + 2 * above, bars);
  }

  /** A size that office printers and hand scanners manage, in dots. */
  Dimension naturalSize() {
    double module = (rows == 1 ? 0.33 : 0.5) * DOTS_PER_MILLIMETRE;
    double height = rows == 1 ? 12 * DOTS_PER_MILLIMETRE : rows * module;
    return new Dimension((int) (columns * module), (int) height);
  }
}
