package dev.sluice.nodes.print.layout;

import com.openhtmltopdf.extend.ReplacedElement;
import com.openhtmltopdf.layout.LayoutContext;
import java.awt.Dimension;
import java.awt.Point;
import java.awt.Rectangle;
import java.util.function.BiConsumer;

/** A picture or barcode, as the layout places it. */
final class Figure implements ReplacedElement {
  private final Dimension size;
  private final BiConsumer<Canvas, Rectangle> painter;
  private Point location = new Point();

  /** The size, in dots, is the one that it has where CSS gives none. */
  Figure(Dimension size, BiConsumer<Canvas, Rectangle> painter) {
    this.size = size;
    this.painter = painter;
  }

  void paint(Canvas canvas, Rectangle area) {
    painter.accept(canvas, area);
  }

  @Override
  public int getIntrinsicWidth() {
    return size.width;
  }

  @Override
  public int getIntrinsicHeight() {
    return size.height;
  }

  @Override
  public Point getLocation() {
    return location;
  }

  @Override
  public void setLocation(int x, int y) {
    location = new Point(x, y);
  }

  @Override
  public void detach(LayoutContext context) {}

  @Override
  public boolean isRequiresInteractivePaint() {
    return false;
  }

  @Override
  public boolean hasBaseline() {
    return false;
  }

  @Override
  public int getBaseline() {
    return 0;
  }
}
