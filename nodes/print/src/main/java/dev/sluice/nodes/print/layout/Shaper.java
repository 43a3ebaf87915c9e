package dev.sluice.nodes.print.layout;

import dev.sluice.api.FlowException;
import dev.sluice.nodes.print.pdf.Asset;
import dev.sluice.nodes.print.pdf.Recent;
import dev.sluice.nodes.print.pdf.Typeface;
import java.awt.Font;
import java.awt.FontFormatException;
import java.awt.font.FontRenderContext;
import java.awt.font.GlyphVector;
import java.awt.geom.Point2D;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.lang.Character.UnicodeScript;
import java.text.Bidi;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/**
 * Orders, chooses and places the glyphs of text that cannot be set character by character: scripts
 * that run from right to left or join their letters, and marks that sit on a letter. The JDK reads
 * the font's rules.
 */
final class Shaper {
  /** All characters before it stand alone. */
  private static final char FIRST_MARK = '\u0300';

  private static final Set<UnicodeScript> STANDING_ALONE =
      EnumSet.of(
          UnicodeScript.COMMON,
          UnicodeScript.LATIN,
          UnicodeScript.GREEK,
          UnicodeScript.CYRILLIC,
          UnicodeScript.HAN,
          UnicodeScript.HIRAGANA,
          UnicodeScript.KATAKANA,
          UnicodeScript.HANGUL,
          UnicodeScript.UNKNOWN);

  /** From this number on, the JDK means that nothing is drawn. */
  private static final int NO_GLYPH = 0xfffe;

  private static final String JOINERS = "\u200c\u200d";
  private static final float UNITS = 1000;
  private static final FontRenderContext EXACT = new FontRenderContext(null, true, true);
  private static final Recent<Asset, Font> FONTS = new Recent<>(32, font -> 1);

  /**
   * A glyph in its place, in dots from the start of the baseline.
   *
   * @param text what it stands for; nothing, if an earlier glyph does that
   */
  record Placed(Cut cut, int number, String text, double x, double y) {}

  /** Glyphs from left to right, and their width in dots. */
  record Line(List<Placed> glyphs, double width) {}

  /** Text of one direction in one font. An odd level runs from right to left. */
  private record Piece(int start, int end, int level, TextFont.Glyph first) {}

  private final String text;
  private final TextFont font;
  private final List<Placed> placed = new ArrayList<>();
  private double pen;

  private Shaper(String text, TextFont font) {
    this.text = text;
    this.font = font;
  }

  static boolean isNeeded(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) >= FIRST_MARK) {
        return text.codePoints().anyMatch(each -> !STANDING_ALONE.contains(UnicodeScript.of(each)));
      }
    }
    return false;
  }

  static Line shape(String text, TextFont font, boolean rightToLeft) {
    Shaper shaper = new Shaper(text, font);
    for (Piece piece : shaper.piecesFromTheLeft(rightToLeft)) {
      shaper.place(piece);
    }
    return new Line(shaper.placed, shaper.pen);
  }

  private Piece[] piecesFromTheLeft(boolean rightToLeft) {
    Bidi directions =
        new Bidi(text, rightToLeft ? Bidi.DIRECTION_RIGHT_TO_LEFT : Bidi.DIRECTION_LEFT_TO_RIGHT);
    List<Piece> pieces = new ArrayList<>();
    for (int run = 0; run < directions.getRunCount(); run++) {
      splitByFont(
          directions.getRunStart(run),
          directions.getRunLimit(run),
          directions.getRunLevel(run),
          pieces);
    }
    Piece[] ordered = pieces.toArray(Piece[]::new);
    byte[] levels = new byte[ordered.length];
    for (int i = 0; i < levels.length; i++) {
      levels[i] = (byte) ordered[i].level();
    }
    if (ordered.length > 1) {
      Bidi.reorderVisually(levels, 0, ordered, 0, ordered.length);
    }
    return ordered;
  }

  private void splitByFont(int start, int end, int level, List<Piece> pieces) {
    int from = start;
    TextFont.Glyph first = null;
    for (int i = start; i < end; i = text.offsetByCodePoints(i, 1)) {
      TextFont.Glyph glyph = font.glyph(text.codePointAt(i));
      if (first == null) {
        first = glyph;
      } else if (glyph != null && !glyph.face().equals(first.face())) {
        pieces.add(new Piece(from, i, level, first));
        from = i;
        first = glyph;
      }
    }
    if (first != null) {
      pieces.add(new Piece(from, end, level, first));
    }
  }

  private void place(Piece piece) {
    Typeface face = piece.first().face();
    String part = withoutInvisible(text.substring(piece.start(), piece.end()));
    int direction = piece.level() % 2 == 1 ? Font.LAYOUT_RIGHT_TO_LEFT : Font.LAYOUT_LEFT_TO_RIGHT;
    GlyphVector glyphs =
        FONTS
            .get(face.asset(), () -> load(face))
            .layoutGlyphVector(EXACT, part.toCharArray(), 0, part.length(), direction);
    double scale = font.getSize2D() / UNITS;
    String[] texts = textsOf(glyphs, part);
    for (int i = 0; i < texts.length; i++) {
      int number = glyphs.getGlyphCode(i);
      // Only an invisible character can lack a glyph here.
      if (number != 0 && number < NO_GLYPH) {
        Point2D at = glyphs.getGlyphPosition(i);
        placed.add(
            new Placed(
                piece.first().cut(), number, texts[i], pen + at.getX() * scale, at.getY() * scale));
      }
    }
    pen += glyphs.getGlyphPosition(texts.length).getX() * scale;
  }

  /** Several glyphs may share several characters. The first of them gets all. */
  private static String[] textsOf(GlyphVector glyphs, String part) {
    int[] starts = glyphs.getGlyphCharIndices(0, glyphs.getNumGlyphs(), null);
    BitSet boundaries = new BitSet();
    boundaries.set(part.length());
    for (int i = 0; i < starts.length; i++) {
      if (glyphs.getGlyphCode(i) < NO_GLYPH) {
        boundaries.set(starts[i]);
      }
    }
    String[] texts = new String[starts.length];
    for (int i = 0; i < starts.length; i++) {
      boolean isFirst = starts[i] < part.length() && (i == 0 || starts[i] != starts[i - 1]);
      texts[i] = isFirst ? part.substring(starts[i], boundaries.nextSetBit(starts[i] + 1)) : "";
    }
    return texts;
  }

  /** The joiners stay, since they decide which forms their neighbours take. */
  private static String withoutInvisible(String text) {
    int[] kept =
        text.codePoints()
            .filter(each -> !TextFont.isInvisible(each) || JOINERS.indexOf(each) >= 0)
            .toArray();
    return new String(kept, 0, kept.length);
  }

  private static Font load(Typeface face) {
    try {
      return Font.createFont(Font.TRUETYPE_FONT, new ByteArrayInputStream(face.asset().bytes()))
          .deriveFont(UNITS);
    } catch (FontFormatException | IOException | LinkageError e) {
      throw new FlowException(
          "Java cannot load a font to join or reorder letters: %s. It needs the system's fontconfig, FreeType and HarfBuzz."
              .formatted(e.getMessage()),
          e);
    }
  }
}
