package dev.sluice.nodes.print.layout;

import com.openhtmltopdf.layout.Layer;
import com.openhtmltopdf.layout.SharedContext;
import com.openhtmltopdf.render.BlockBox;
import com.openhtmltopdf.render.PageBox;
import com.openhtmltopdf.render.RenderingContext;
import com.openhtmltopdf.render.displaylist.DisplayListCollector;
import com.openhtmltopdf.render.displaylist.DisplayListContainer;
import com.openhtmltopdf.render.displaylist.DisplayListPainter;
import dev.sluice.nodes.print.pdf.Page;
import java.awt.Rectangle;
import java.util.ArrayList;
import java.util.List;

/** Paints the pages of a document that has been laid out. */
final class PagePainter {
  private final Layer layer;
  private final RenderingContext context;

  PagePainter(SharedContext shared, BlockBox root) {
    layer = root.getLayer();
    context = shared.newRenderingContextInstance();
    context.setRootLayer(layer);
    context.setFastRenderer(true);
  }

  List<Page> paint() {
    List<PageBox> boxes = layer.getPages();
    layer.assignPagePaintingPositions(context, Layer.PAGED_MODE_PRINT);
    context.setPageCount(boxes.size());
    List<Canvas> canvases =
        boxes.stream()
            .map(box -> new Canvas(box.getWidth(context), box.getHeight(context)))
            .toList();
    // Collecting asks a canvas which way is up.
    context.setOutputDevice(canvases.get(0));
    DisplayListContainer operations = new DisplayListCollector(boxes).collectRoot(context, layer);
    List<Page> pages = new ArrayList<>();
    for (int i = 0; i < boxes.size(); i++) {
      context.setOutputDevice(canvases.get(i));
      context.setPage(i, boxes.get(i));
      context.setShadowPageNumber(-1);
      paint(boxes.get(i), operations.getPageInstructions(i), canvases.get(i));
      pages.add(canvases.get(i).finish());
    }
    return pages;
  }

  private void paint(
      PageBox page, DisplayListContainer.DisplayListPageContainer operations, Canvas canvas) {
    page.paintBackground(context, 0, Layer.PAGED_MODE_PRINT);
    context.setInPageMargins(true);
    page.paintMarginAreas(context, 0, Layer.PAGED_MODE_PRINT);
    context.setInPageMargins(false);
    page.paintBorder(context, 0, Layer.PAGED_MODE_PRINT);
    // Above and below lie other pages. What reaches into a side margin is still this page's.
    Rectangle content = page.getPrintClippingBounds(context);
    canvas.pushClip(new Rectangle(0, content.y, page.getWidth(context), content.height));
    canvas.translate(content.x, content.y - page.getPaintingTop());
    new DisplayListPainter().paint(context, operations);
    canvas.popClip();
  }
}
