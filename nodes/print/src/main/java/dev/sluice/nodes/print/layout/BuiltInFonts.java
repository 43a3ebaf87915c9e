package dev.sluice.nodes.print.layout;

import dev.sluice.nodes.print.pdf.Asset;
import dev.sluice.nodes.print.pdf.Typeface;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;

/** The DejaVu families, which stand for CSS's generic ones. The machine's fonts are never used. */
final class BuiltInFonts {
  private static final String FOLDER = "/net/sf/jasperreports/fonts/dejavu/";
  private static final Map<String, Typeface> LOADED = new ConcurrentHashMap<>();

  static final List<Cut> SANS = family("DejaVuSans", "Oblique");
  private static final List<Cut> SERIF = family("DejaVuSerif", "Italic");
  private static final List<Cut> MONO = family("DejaVuSansMono", "Oblique");

  /** By their names in lower case. */
  static final Map<String, List<Cut>> FAMILIES =
      Map.of(
          "sans-serif", SANS,
          "serif", SERIF,
          "monospace", MONO,
          "dejavu sans", SANS,
          "dejavu serif", SERIF,
          "dejavu sans mono", MONO,
          "dejavu sans condensed", family("DejaVuSansCondensed", "Oblique"),
          "dejavu serif condensed", family("DejaVuSerifCondensed", "Italic"));

  private BuiltInFonts() {}

  private static List<Cut> family(String name, String slanted) {
    return List.of(
        cut(name, Cut.REGULAR, false),
        cut(name + "-Bold", Cut.BOLD, false),
        cut(name + "-" + slanted, Cut.REGULAR, true),
        cut(name + "-Bold" + slanted, Cut.BOLD, true));
  }

  private static Cut cut(String file, int weight, boolean italic) {
    return new Cut(weight, italic, () -> LOADED.computeIfAbsent(file, BuiltInFonts::load));
  }

  private static Typeface load(String file) {
    try (InputStream in =
        Objects.requireNonNull(BuiltInFonts.class.getResourceAsStream(FOLDER + file + ".ttf"))) {
      return Typeface.of(Asset.of(in.readAllBytes()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
