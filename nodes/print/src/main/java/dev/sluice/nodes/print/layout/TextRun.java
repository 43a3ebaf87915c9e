package dev.sluice.nodes.print.layout;

import dev.sluice.nodes.print.pdf.Page;
import dev.sluice.nodes.print.pdf.Syntax;
import dev.sluice.nodes.print.pdf.Typeface;
import java.awt.geom.Point2D;
import java.util.Locale;

/** Glyphs of one font that follow each other on a line. Lengths are in points. */
final class TextRun {
  private static final double SLANT = 0.2;
  private static final double THICKENING = 0.035;

  private final Typeface face;
  private final double size;
  private final Point2D start;
  private final boolean thickened;
  private final boolean slanted;
  private final StringBuilder glyphs = new StringBuilder();
  private final UsedGlyphs used;

  TextRun(
      Typeface face,
      UsedGlyphs used,
      double size,
      Point2D start,
      boolean thickened,
      boolean slanted) {
    this.face = face;
    this.used = used;
    this.size = size;
    this.start = start;
    this.thickened = thickened;
    this.slanted = slanted;
  }

  boolean takes(TextFont.Glyph glyph) {
    return glyph.face().equals(face);
  }

  /** The gap after it is a fraction of the font's size. */
  void add(TextFont.Glyph glyph, double gap) {
    used.add(glyph);
    Syntax.code(glyphs, glyph.number());
    if (gap != 0) {
      Syntax.number(glyphs.append('>'), -gap * 1000).append('<');
    }
  }

  void add(Shaper.Placed glyph) {
    used.add(glyph);
    Syntax.code(glyphs, glyph.number());
  }

  /** The colour is spelled by {@link Colours#operator}. */
  void writeTo(StringBuilder out, String colour) {
    if (thickened) {
      // The operators that set the outline's colour are the same in capitals.
      Syntax.number(out.append("q ").append(colour.toUpperCase(Locale.ROOT)), size * THICKENING)
          .append("w 2 Tr\n");
    }
    Syntax.number(out.append("BT").append(Page.resourceName(face.asset())).append(' '), size)
        .append("Tf 1 0 ");
    Syntax.number(out, slanted ? SLANT : 0).append("1 ");
    Syntax.number(Syntax.number(out, start.getX()), start.getY());
    out.append("Tm[<").append(glyphs).append(">]TJ ET\n").append(thickened ? "Q\n" : "");
  }
}
