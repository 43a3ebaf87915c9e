package dev.sluice.nodes.print.pdf;

import dev.sluice.api.Slices;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;

/** A font's part in one file. It learns which glyphs are used, and is written last. */
final class FontSubset {
  private static final int MAPPINGS_PER_BLOCK = 100;

  private final Typeface face;
  private final ObjectWriter out;
  private final int number;
  private final BitSet codePoints = new BitSet();
  private final Map<Integer, String> shaped = new HashMap<>();

  FontSubset(Typeface face, ObjectWriter out) {
    this.face = face;
    this.out = out;
    number = out.reserve(1);
  }

  int number() {
    return number;
  }

  void add(Lettering lettering) {
    lettering.characters().codePoints().forEach(codePoints::set);
    lettering.shaped().forEach(shaped::putIfAbsent);
  }

  void write() throws IOException {
    NavigableMap<Integer, String> texts = new TreeMap<>();
    codePoints.stream()
        .forEach(
            codePoint -> texts.putIfAbsent(face.glyph(codePoint), Character.toString(codePoint)));
    shaped.forEach(texts::putIfAbsent);
    Typeface.Subset subset = face.subset(texts.keySet());
    String name = "/" + tag(texts.keySet()) + "+" + face.name();
    byte[] program = subset.file().array();
    int file = out.addDeflated("/Length1 " + program.length, Syntax.deflate(program));
    int descriptor =
        out.add(
            "<</Type/FontDescriptor/FontName"
                + name
                + face.description()
                + "/FontFile2 "
                + Syntax.reference(file)
                + ">>");
    int glyphMap = out.addDeflated("", Syntax.deflate(glyphMap(subset.formerGlyphs())));
    int glyphs =
        out.add(
            "<</Type/Font/Subtype/CIDFontType2/BaseFont"
                + name
                + "/CIDSystemInfo<</Registry(Adobe)/Ordering(Identity)/Supplement 0>>"
                + ("/FontDescriptor " + Syntax.reference(descriptor))
                + ("/CIDToGIDMap " + Syntax.reference(glyphMap))
                + ("/W[" + widths(texts.keySet()) + "]>>"));
    int toUnicode = out.addDeflated("", Syntax.deflate(toUnicode(texts)));
    out.write(
        number,
        "<</Type/Font/Subtype/Type0/Encoding/Identity-H/BaseFont"
            + name
            + ("/DescendantFonts[" + Syntax.reference(glyphs) + "]")
            + ("/ToUnicode " + Syntax.reference(toUnicode) + ">>"));
  }

  /** Six capitals that tell subsets apart, so that a printer does not take one for another. */
  private String tag(Set<Integer> glyphs) {
    long rest = Integer.toUnsignedLong(Objects.hash(glyphs.toString(), face.asset()));
    StringBuilder tag = new StringBuilder();
    for (int i = 0; i < 6; i++, rest /= 26) {
      tag.append((char) ('A' + rest % 26));
    }
    return tag.toString();
  }

  /** From the numbers that the pages use to those in the subset. */
  private static byte[] glyphMap(Map<Integer, Integer> formerGlyphs) {
    byte[] map = new byte[Character.BYTES * (Collections.max(formerGlyphs.values()) + 1)];
    ByteBuffer entries = ByteBuffer.wrap(map);
    formerGlyphs.forEach(
        (glyph, former) -> entries.putChar(former * Character.BYTES, (char) glyph.intValue()));
    return map;
  }

  private StringBuilder widths(Set<Integer> glyphs) {
    StringBuilder widths = new StringBuilder();
    for (int glyph : glyphs) {
      Syntax.number(widths.append(glyph).append('['), face.advance(glyph) * 1000).append("]\n");
    }
    return widths;
  }

  /** The map by which readers search and copy the text. */
  private static StringBuilder toUnicode(NavigableMap<Integer, String> texts) {
    StringBuilder map =
        new StringBuilder(
            """
            /CIDInit /ProcSet findresource begin 12 dict begin begincmap
            /CIDSystemInfo <</Registry (Adobe) /Ordering (UCS) /Supplement 0>> def
            /CMapName /Adobe-Identity-UCS def /CMapType 2 def
            1 begincodespacerange <0000> <ffff> endcodespacerange
            """);
    List<Map.Entry<Integer, String>> pairs =
        texts.entrySet().stream().filter(pair -> !pair.getValue().isEmpty()).toList();
    for (List<Map.Entry<Integer, String>> block : Slices.of(pairs, MAPPINGS_PER_BLOCK)) {
      map.append(block.size()).append(" beginbfchar\n");
      for (Map.Entry<Integer, String> pair : block) {
        Syntax.code(map.append('<'), pair.getKey()).append("> <");
        pair.getValue().chars().forEach(unit -> Syntax.code(map, unit));
        map.append(">\n");
      }
      map.append("endbfchar\n");
    }
    return map.append("endcmap CMapName currentdict /CMap defineresource pop end end\n");
  }
}
