package dev.sluice.nodes.print.layout;

import dev.sluice.nodes.print.pdf.Typeface;
import java.util.function.Supplier;

/** One weight and slant of a font family. Its file is read when a character first needs it. */
record Cut(int weight, boolean italic, Supplier<Typeface> face) {
  static final int REGULAR = 400;
  static final int BOLD = 700;

  /** As in CSS: the slant counts first, and light or heavy text prefers a cut on its own side. */
  int distanceFrom(int wantedWeight, boolean wantedItalic) {
    boolean onWrongSide =
        wantedWeight > 500 ? weight < wantedWeight : weight > Math.max(wantedWeight, 500);
    return (italic == wantedItalic ? 0 : 10_000)
        + (onWrongSide ? 1000 : 0)
        + Math.abs(weight - wantedWeight);
  }
}
