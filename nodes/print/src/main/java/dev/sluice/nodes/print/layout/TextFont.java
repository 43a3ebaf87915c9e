package dev.sluice.nodes.print.layout;

import com.openhtmltopdf.render.FSFont;
import com.openhtmltopdf.render.FSFontMetrics;
import dev.sluice.api.FlowException;
import dev.sluice.nodes.print.pdf.Typeface;
import java.lang.Character.UnicodeBlock;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The fonts of one style, at its size in dots. Each character comes from the first that has it. */
final class TextFont implements FSFont, FSFontMetrics {
  private static final int LATIN = 256;

  private final float size;
  private final int weight;
  private final boolean italic;
  private final List<Cut> cuts;
  private final String template;
  private final Typeface.Metrics metrics;
  private final @Nullable Glyph[] latin = new Glyph[LATIN];
  private final Map<Integer, Glyph> others = new HashMap<>();

  /** A character as it is drawn. Its advance is in dots. */
  record Glyph(int codePoint, Cut cut, Typeface face, int number, float advance) {}

  TextFont(float size, int weight, boolean italic, List<Cut> cuts, String template) {
    this.size = size;
    this.weight = weight;
    this.italic = italic;
    this.cuts = cuts;
    this.template = template;
    metrics = cuts.get(0).face().get().metrics();
  }

  /** Null for a character that is not meant to be seen. Fails for one that cannot be printed. */
  @Nullable Glyph glyph(int codePoint) {
    Glyph known = codePoint < LATIN ? latin[codePoint] : others.get(codePoint);
    if (known != null || isInvisible(codePoint)) {
      return known;
    }
    Glyph found = find(codePoint);
    if (codePoint < LATIN) {
      latin[codePoint] = found;
    } else {
      others.put(codePoint, found);
    }
    return found;
  }

  static boolean isInvisible(int codePoint) {
    return Character.getType(codePoint) == Character.FORMAT
        || UnicodeBlock.VARIATION_SELECTORS.equals(UnicodeBlock.of(codePoint))
        || "\n\r\t\f\ufffc".indexOf(codePoint) >= 0;
  }

  private Glyph find(int codePoint) {
    for (Cut cut : cuts) {
      Typeface face = cut.face().get();
      int number = face.glyph(codePoint);
      if (number != 0) {
        return new Glyph(codePoint, cut, face, number, face.advance(number) * size);
      }
    }
    String remedy =
        Character.isISOControl(codePoint)
            ? "Check the file's encoding."
            : "Add one that has with @font-face, and name it in font-family.";
    throw new FlowException(
        "%s: no font has the character %s. %s".formatted(template, describe(codePoint), remedy));
  }

  private static String describe(int codePoint) {
    String shown =
        Character.isISOControl(codePoint) ? "" : "\"" + Character.toString(codePoint) + "\" ";
    String name = Character.getName(codePoint);
    return String.format(
        Locale.ROOT, "%s(U+%04X%s)", shown, codePoint, name == null ? "" : " " + name);
  }

  /** Whether a cut must be drawn thicker, since the family has no bold one. */
  boolean thickens(Cut cut) {
    return weight >= 600 && cut.weight() < 600;
  }

  boolean slants(Cut cut) {
    return italic && !cut.italic();
  }

  @Override
  public float getSize2D() {
    return size;
  }

  @Override
  public float getAscent() {
    return metrics.ascent() * size;
  }

  @Override
  public float getDescent() {
    return metrics.descent() * size;
  }

  @Override
  public float getStrikethroughOffset() {
    return -getAscent() / 3;
  }

  @Override
  public float getStrikethroughThickness() {
    return getUnderlineThickness();
  }

  @Override
  public float getUnderlineOffset() {
    return metrics.underlineOffset() * size;
  }

  @Override
  public float getUnderlineThickness() {
    return Math.max(metrics.underlineThickness(), 0.04f) * size;
  }
}
