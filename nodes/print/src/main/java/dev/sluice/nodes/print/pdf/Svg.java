package dev.sluice.nodes.print.pdf;

import com.github.weisj.jsvg.SVGDocument;
import com.github.weisj.jsvg.parser.LoaderContext;
import com.github.weisj.jsvg.parser.SVGLoader;
import com.github.weisj.jsvg.parser.resources.ResourcePolicy;
import com.github.weisj.jsvg.renderer.NullPlatformSupport;
import com.github.weisj.jsvg.view.FloatSize;
import com.github.weisj.jsvg.view.ViewBox;
import de.rototor.pdfbox.graphics2d.PdfBoxGraphics2D;
import dev.sluice.api.FlowException;
import dev.sluice.api.value.Values;
import java.awt.geom.AffineTransform;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.regex.Pattern;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.graphics.form.PDFormXObject;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Element;
import org.jsoup.parser.Parser;

/** Turns an SVG file into a PDF drawing. Failures are sentences that lack their subject. */
final class Svg {
  private static final Pattern START = Pattern.compile("\ufeff?\\s*<");

  /** Masks and filters become images, with this many pixels along the drawing's longer side. */
  private static final float DETAIL = 2000;

  /** It would write stack traces to the console. A logger that nobody holds forgets its level. */
  private static final Logger LIBRARY_LOG = Logger.getLogger("com.github.weisj.jsvg");

  private Svg() {}

  static boolean couldBe(byte[] file) {
    return START
        .matcher(new String(file, 0, Math.min(file.length, 256), StandardCharsets.UTF_8))
        .lookingAt();
  }

  static Picture convert(byte[] file, PDDocument scratch) throws IOException {
    SVGDocument drawing = load(file);
    FloatSize size = drawing.size();
    if (size.width <= 0 || size.height <= 0) {
      throw new FlowException("has no size. Give <svg> a viewBox, or a width and a height.");
    }
    float scale = DETAIL / Math.max(size.width, size.height);
    PdfBoxGraphics2D graphics =
        new PdfBoxGraphics2D(scratch, size.width * scale, size.height * scale);
    graphics.scale(scale, scale);
    drawing.renderWithPlatform(NullPlatformSupport.INSTANCE, graphics, new ViewBox(size));
    graphics.disposeDanglingChildGraphics();
    graphics.dispose();
    PDFormXObject form = graphics.getXFormObject();
    form.setMatrix(
        AffineTransform.getScaleInstance(1 / (size.width * scale), 1 / (size.height * scale)));
    return new Picture(size.width, size.height, new ObjectGraph(form.getCOSObject()));
  }

  private static SVGDocument load(byte[] file) throws IOException {
    LIBRARY_LOG.setLevel(Level.OFF);
    Jsoup.parse(new ByteArrayInputStream(file), null, "", Parser.xmlParser())
        .getAllElements()
        .forEach(Svg::check);
    LoaderContext context =
        LoaderContext.builder().externalResourcePolicy(ResourcePolicy.DENY_EXTERNAL).build();
    SVGDocument drawing = new SVGLoader().load(new ByteArrayInputStream(file), null, context);
    if (drawing == null) {
      throw new FlowException("is not valid SVG. Save it again as plain SVG, or as PDF.");
    }
    return drawing;
  }

  /** Refuses what would silently be left out, or be drawn in the machine's fonts. */
  private static void check(Element element) {
    String name = element.tag().localName();
    if (name.equals("text") && element.hasText()) {
      throw new FlowException(
          "has text, whose font Sluice cannot know. Convert the text to paths, or save the file as PDF.");
    }
    String address = element.hasAttr("href") ? element.attr("href") : element.attr("xlink:href");
    boolean isInside = address.isEmpty() || address.startsWith("#") || address.startsWith("data:");
    if (!isInside && !name.equals("a")) {
      throw new FlowException(
          "refers to " + Values.describe(address) + ". Embed that in the file.");
    }
  }
}
