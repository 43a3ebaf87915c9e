package dev.sluice.nodes.print.layout;

import com.openhtmltopdf.css.parser.FSColor;
import dev.sluice.nodes.print.pdf.Asset;
import dev.sluice.nodes.print.pdf.Lettering;
import dev.sluice.nodes.print.pdf.Page;
import dev.sluice.nodes.print.pdf.Syntax;
import java.awt.Rectangle;
import java.awt.geom.AffineTransform;
import java.awt.geom.PathIterator;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Collects the PDF operators of one page, and what they refer to. Lengths are in points. */
final class PageContent {
  private static final int OPAQUE = 100;

  private final double width;
  private final double height;
  private final StringBuilder out = new StringBuilder();
  private final Map<Asset, UsedGlyphs> fonts = new LinkedHashMap<>();
  private final Set<Asset> pictures = new LinkedHashSet<>();
  private final Set<Integer> opacities = new TreeSet<>();
  private final Deque<Ink> saved = new ArrayDeque<>();
  private Ink ink = new Ink(Colours.BLACK, OPAQUE);

  private record Ink(String colour, int opacity) {}

  PageContent(double width, double height) {
    this.width = width;
    this.height = height;
  }

  void save() {
    saved.push(ink);
    out.append("q\n");
  }

  void restore() {
    ink = saved.pop();
    out.append("Q\n");
  }

  void transform(AffineTransform transform) {
    double[] matrix = new double[6];
    transform.getMatrix(matrix);
    for (double entry : matrix) {
      Syntax.exactNumber(out, (float) entry);
    }
    out.append("cm\n");
  }

  UsedGlyphs glyphsOf(Asset font) {
    return fonts.computeIfAbsent(font, unused -> new UsedGlyphs());
  }

  void show(TextRun run, FSColor colour) {
    use(colour);
    run.writeTo(out, ink.colour());
  }

  void fill(PathIterator path, FSColor colour) {
    if (!path.isDone() && Colours.opacity(colour) > 0) {
      use(colour);
      trace(path);
      out.append(path.getWindingRule() == PathIterator.WIND_EVEN_ODD ? "f*\n" : "f\n");
    }
  }

  void clip(PathIterator path) {
    if (path.isDone()) {
      out.append("0 0 0 0 re ");
    }
    trace(path);
    out.append(path.getWindingRule() == PathIterator.WIND_EVEN_ODD ? "W* n\n" : "W n\n");
  }

  void picture(Asset picture, AffineTransform place) {
    pictures.add(picture);
    beginFigure(place);
    out.append(Page.resourceName(picture)).append(" Do\n");
    restore();
  }

  /** Black bars on white, as one path, so that no seam shows between them. */
  void barcode(Barcode barcode, AffineTransform place) {
    beginFigure(place);
    out.append("1 g 0 0 1 1 re f 0 g\n");
    transform(new AffineTransform(1.0 / barcode.columns(), 0, 0, -1.0 / barcode.rows(), 0, 1));
    for (Rectangle bar : barcode.bars()) {
      out.append(bar.x).append(' ').append(bar.y).append(' ').append(bar.width).append(" 1 re\n");
    }
    out.append("f\n");
    restore();
  }

  private void beginFigure(AffineTransform place) {
    save();
    use(new Ink(Colours.BLACK, OPAQUE));
    transform(place);
  }

  private void use(FSColor colour) {
    use(new Ink(Colours.operator(colour), Colours.opacity(colour)));
  }

  private void use(Ink wanted) {
    if (!wanted.colour().equals(ink.colour())) {
      out.append(wanted.colour());
    }
    if (wanted.opacity() != ink.opacity()) {
      opacities.add(wanted.opacity());
      out.append(Page.opacityName(wanted.opacity())).append(" gs\n");
    }
    ink = wanted;
  }

  private void trace(PathIterator path) {
    double[] points = new double[6];
    double x = 0;
    double y = 0;
    for (; !path.isDone(); path.next()) {
      int kind = path.currentSegment(points);
      int used =
          switch (kind) {
            case PathIterator.SEG_CLOSE -> 0;
            case PathIterator.SEG_MOVETO, PathIterator.SEG_LINETO -> 2;
            default -> 6;
          };
      if (kind == PathIterator.SEG_QUADTO) {
        points = asCubic(x, y, points);
      }
      for (int i = 0; i < used; i += 2) {
        x = points[i];
        y = points[i + 1];
        Syntax.number(Syntax.number(out, x), y);
      }
      out.append(
          switch (kind) {
            case PathIterator.SEG_CLOSE -> "h ";
            case PathIterator.SEG_MOVETO -> "m ";
            case PathIterator.SEG_LINETO -> "l ";
            default -> "c\n";
          });
    }
  }

  /** PDF has no curves with just one control point. */
  private static double[] asCubic(double x, double y, double[] curve) {
    return new double[] {
      (x + 2 * curve[0]) / 3,
      (y + 2 * curve[1]) / 3,
      (curve[2] + 2 * curve[0]) / 3,
      (curve[3] + 2 * curve[1]) / 3,
      curve[2],
      curve[3]
    };
  }

  Page finish() {
    Map<Asset, Lettering> shown = new LinkedHashMap<>();
    fonts.forEach((font, glyphs) -> shown.put(font, glyphs.toLettering()));
    return new Page(
        width,
        height,
        ByteBuffer.wrap(Syntax.deflate(out)),
        shown,
        List.copyOf(pictures),
        List.copyOf(opacities));
  }
}
