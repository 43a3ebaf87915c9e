package dev.sluice.nodes.print.layout;

import dev.sluice.nodes.print.pdf.Lettering;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;

/** Gathers what a page shows of one font. */
final class UsedGlyphs {
  private final BitSet codePoints = new BitSet();
  private final Map<Integer, String> shaped = new HashMap<>();

  void add(TextFont.Glyph glyph) {
    codePoints.set(glyph.codePoint());
  }

  void add(Shaper.Placed glyph) {
    shaped.putIfAbsent(glyph.number(), glyph.text());
  }

  Lettering toLettering() {
    int[] all = codePoints.stream().toArray();
    return new Lettering(new String(all, 0, all.length), shaped);
  }
}
