package dev.sluice.nodes.print.layout;

import com.openhtmltopdf.bidi.BidiReorderer;
import com.openhtmltopdf.bidi.SimpleBidiSplitter;
import com.openhtmltopdf.layout.LayoutContext;
import com.openhtmltopdf.render.Box;
import com.openhtmltopdf.render.LineBox;
import java.text.Bidi;

/**
 * Has the layout follow each paragraph's own direction. It leaves the text as it is, since {@link
 * Shaper} orders that within a line.
 */
final class Directions extends SimpleBidiSplitter implements BidiReorderer {
  static void applyTo(LayoutContext layout) {
    layout.setBidiReorderer(new Directions());
    layout.setBidiSplitterFactory(Directions::new);
  }

  /** The layout stretches such a line to the left, but counts that as room taken on the right. */
  static void trimJustifiedLines(Box box, LayoutContext layout) {
    for (int i = 0; i < box.getChildCount(); i++) {
      if (!(box.getChild(i) instanceof LineBox line)) {
        trimJustifiedLines(box.getChild(i), layout);
      } else if (line.isLayedOutRTL() && line.getJustificationInfo() != null) {
        int rightEdge = line.getAbsX() - line.getX() + box.getContentWidth();
        line.calcPaintingInfo(layout, false).getOuterMarginCorner().width = rightEdge;
      }
    }
  }

  /** For {@code dir="auto"}. */
  @Override
  public byte getBaseDirection(String paragraph) {
    return new Bidi(paragraph, Bidi.DIRECTION_DEFAULT_LEFT_TO_RIGHT).baseIsLeftToRight()
        ? LTR
        : RTL;
  }

  @Override
  public String reorderRTLTextToLTR(String text) {
    return text;
  }

  @Override
  public String shapeText(String text) {
    return text;
  }

  @Override
  public String deshapeText(String text) {
    return text;
  }

  @Override
  public boolean isLiveImplementation() {
    return true;
  }
}
