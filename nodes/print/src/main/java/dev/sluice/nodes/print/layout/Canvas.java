package dev.sluice.nodes.print.layout;

import com.openhtmltopdf.bidi.BidiSplitter;
import com.openhtmltopdf.css.parser.FSColor;
import com.openhtmltopdf.css.parser.FSRGBColor;
import com.openhtmltopdf.extend.FSImage;
import com.openhtmltopdf.extend.OutputDeviceGraphicsDrawer;
import com.openhtmltopdf.extend.StructureType;
import com.openhtmltopdf.render.AbstractOutputDevice;
import com.openhtmltopdf.render.BlockBox;
import com.openhtmltopdf.render.Box;
import com.openhtmltopdf.render.FSFont;
import com.openhtmltopdf.render.InlineText;
import com.openhtmltopdf.render.JustificationInfo;
import com.openhtmltopdf.render.RenderingContext;
import dev.sluice.nodes.print.pdf.Page;
import dev.sluice.nodes.print.pdf.Typeface;
import java.awt.BasicStroke;
import java.awt.Paint;
import java.awt.Rectangle;
import java.awt.RenderingHints;
import java.awt.Shape;
import java.awt.Stroke;
import java.awt.geom.AffineTransform;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Line2D;
import java.awt.geom.Point2D;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Takes the layout's painting of one page, in dots from the top left, and passes it on in points
 * from the bottom left.
 */
final class Canvas extends AbstractOutputDevice {
  private static final double POINTS_PER_DOT = 1 / (double) Typesetter.DOTS_PER_POINT;

  private final PageContent content;
  private final AffineTransform toPage;
  private FSColor colour = new FSRGBColor(0, 0, 0);
  private Stroke stroke = new BasicStroke(1);
  private @Nullable TextFont font;
  private boolean rightToLeft;

  Canvas(int width, int height) {
    content = new PageContent(width * POINTS_PER_DOT, height * POINTS_PER_DOT);
    toPage = new AffineTransform(POINTS_PER_DOT, 0, 0, -POINTS_PER_DOT, 0, height * POINTS_PER_DOT);
  }

  Page finish() {
    return content.finish();
  }

  @Override
  public void drawText(RenderingContext context, InlineText text) {
    rightToLeft = text.getTextDirection() == BidiSplitter.RTL;
    super.drawText(context, text);
    rightToLeft = false;
  }

  void drawString(String text, float x, float y, @Nullable JustificationInfo spacing) {
    TextFont current = Objects.requireNonNull(font);
    if (current.getSize2D() <= 0) {
      return;
    }
    if (rightToLeft || Shaper.isNeeded(text)) {
      drawShaped(text, current, x, y, spacing);
    } else {
      drawPlain(text, current, x, y, spacing);
    }
  }

  private void drawShaped(
      String text, TextFont current, float x, float y, @Nullable JustificationInfo spacing) {
    double gaps = 0;
    double heldBack = 0;
    for (Shaper.Placed glyph : Shaper.shape(text, current, rightToLeft).glyphs()) {
      TextRun run = startRun(current, glyph.cut(), x + glyph.x() + gaps, y + glyph.y());
      run.add(glyph);
      show(run);
      heldBack += glyph.text().codePoints().mapToDouble(each -> gapAfter(each, spacing)).sum();
      // Letters that join must stay together, so the room goes between the words.
      if (glyph.text().equals(" ")) {
        gaps += heldBack;
        heldBack = 0;
      }
    }
  }

  /** In runs, each from one font. */
  private void drawPlain(
      String text, TextFont current, float x, float y, @Nullable JustificationInfo spacing) {
    TextRun run = null;
    float pen = x;
    for (int i = 0; i < text.length(); ) {
      int codePoint = text.codePointAt(i);
      i += Character.charCount(codePoint);
      TextFont.Glyph glyph = current.glyph(codePoint);
      if (glyph == null) {
        continue;
      }
      if (run == null || !run.takes(glyph)) {
        show(run);
        run = startRun(current, glyph.cut(), pen, y);
      }
      float gap = gapAfter(codePoint, spacing);
      run.add(glyph, gap / current.getSize2D());
      pen += glyph.advance() + gap;
    }
    show(run);
  }

  private TextRun startRun(TextFont current, Cut cut, double x, double y) {
    Typeface face = cut.face().get();
    return new TextRun(
        face,
        content.glyphsOf(face.asset()),
        current.getSize2D() * POINTS_PER_DOT,
        toPage.transform(new Point2D.Double(x, y), null),
        current.thickens(cut),
        current.slants(cut));
  }

  private static float gapAfter(int codePoint, @Nullable JustificationInfo spacing) {
    if (spacing == null) {
      return 0;
    }
    return InlineText.isJustifySpaceCodePoint(codePoint)
        ? spacing.getSpaceAdjust()
        : spacing.getNonSpaceAdjust();
  }

  private void show(@Nullable TextRun run) {
    if (run != null) {
      content.show(run, colour);
    }
  }

  /** What turns the unit square into an area, with its origin at the bottom left. */
  private AffineTransform unitSquareTo(Rectangle area) {
    AffineTransform transform = new AffineTransform(toPage);
    transform.translate(area.x, area.getMaxY());
    transform.scale(area.width, -area.height);
    return transform;
  }

  void drawBarcode(Barcode barcode, Rectangle area) {
    content.barcode(barcode, unitSquareTo(area));
  }

  @Override
  public void drawImage(FSImage image, int x, int y, boolean interpolate) {
    content.picture(
        ((ScaledPicture) image).asset(),
        unitSquareTo(new Rectangle(x, y, image.getWidth(), image.getHeight())));
  }

  @Override
  public void paintReplacedElement(RenderingContext context, BlockBox box) {
    Rectangle area = box.getContentAreaEdge(box.getAbsX(), box.getAbsY(), context);
    if (!area.isEmpty() && box.getStyle().isVisible(context, box)) {
      ((Figure) box.getReplacedElement()).paint(this, area);
    }
  }

  @Override
  public void fill(Shape shape) {
    content.fill(shape.getPathIterator(toPage), colour);
  }

  /** As an outline, so that dashes and joints need no graphics state. */
  @Override
  public void draw(Shape shape) {
    fill(stroke.createStrokedShape(shape));
  }

  @Override
  public void fillRect(int x, int y, int width, int height) {
    fill(new Rectangle(x, y, width, height));
  }

  @Override
  public void fillOval(int x, int y, int width, int height) {
    fill(new Ellipse2D.Float(x, y, width, height));
  }

  @Override
  public void drawRect(int x, int y, int width, int height) {
    draw(new Rectangle(x, y, width, height));
  }

  @Override
  public void drawOval(int x, int y, int width, int height) {
    draw(new Ellipse2D.Float(x, y, width, height));
  }

  @Override
  protected void drawLine(int fromX, int fromY, int toX, int toY) {
    draw(new Line2D.Float(fromX, fromY, toX, toY));
  }

  @Override
  public void drawBorderLine(Shape line, int side, int width, boolean solid) {
    draw(line);
  }

  @Override
  public void pushClip(@Nullable Shape shape) {
    content.save();
    if (shape != null) {
      content.clip(shape.getPathIterator(toPage));
    }
  }

  @Override
  public void popClip() {
    content.restore();
  }

  /** The layout gives it in the page's directions, but in dots. */
  @Override
  public void pushTransformLayer(AffineTransform transform) {
    AffineTransform inPoints = AffineTransform.getScaleInstance(POINTS_PER_DOT, POINTS_PER_DOT);
    inPoints.concatenate(transform);
    inPoints.scale(Typesetter.DOTS_PER_POINT, Typesetter.DOTS_PER_POINT);
    content.save();
    content.transform(inPoints);
  }

  @Override
  public void popTransformLayer() {
    content.restore();
  }

  @Override
  public void translate(double x, double y) {
    toPage.translate(x, y);
  }

  @Override
  public void setFont(FSFont font) {
    this.font = (TextFont) font;
  }

  @Override
  public void setColor(FSColor colour) {
    this.colour = colour;
  }

  @Override
  public void setStroke(Stroke stroke) {
    this.stroke = stroke;
  }

  @Override
  public Stroke getStroke() {
    return stroke;
  }

  @Override
  public boolean isPDF() {
    return true;
  }

  @Override
  public boolean isSupportsCMYKColors() {
    return true;
  }

  // The rest serves screens, tagged PDF and plug-ins of the layout.

  @Override
  public @Nullable Object getRenderingHint(RenderingHints.Key key) {
    return null;
  }

  @Override
  public void setRenderingHint(RenderingHints.Key key, Object value) {}

  @Override
  public @Nullable Object startStructure(StructureType type, Box box) {
    return null;
  }

  @Override
  public void endStructure(Object token) {}

  @Override
  public void setPaint(Paint paint) {
    throw new UnsupportedOperationException();
  }

  @Override
  public void drawSelection(RenderingContext context, InlineText text) {
    throw new UnsupportedOperationException();
  }

  @Override
  public void drawWithGraphics(
      float x, float y, float width, float height, OutputDeviceGraphicsDrawer drawer) {
    throw new UnsupportedOperationException();
  }
}
