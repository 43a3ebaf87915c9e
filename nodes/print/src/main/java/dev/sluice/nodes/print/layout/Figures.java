package dev.sluice.nodes.print.layout;

import com.openhtmltopdf.extend.FSImage;
import com.openhtmltopdf.extend.ReplacedElement;
import com.openhtmltopdf.extend.ReplacedElementFactory;
import com.openhtmltopdf.extend.UserAgentCallback;
import com.openhtmltopdf.layout.LayoutContext;
import com.openhtmltopdf.render.BlockBox;
import dev.sluice.api.FlowException;
import java.awt.Dimension;
import org.jspecify.annotations.Nullable;
import org.w3c.dom.Element;

/** Makes the contents of {@code img} elements: pictures and barcodes. */
final class Figures implements ReplacedElementFactory {
  @Override
  public boolean isReplacedElement(@Nullable Element element) {
    return element != null && element.getNodeName().equals("img");
  }

  @Override
  public @Nullable ReplacedElement createReplacedElement(
      LayoutContext context,
      BlockBox box,
      UserAgentCallback resources,
      int cssWidth,
      int cssHeight) {
    Element element = box.getElement();
    if (!isReplacedElement(element)) {
      return null;
    }
    if (element.hasAttribute("barcode")) {
      Barcode barcode =
          Barcode.encode(element.getAttribute("barcode"), element.getAttribute("value"));
      return new Figure(barcode.naturalSize(), (canvas, area) -> canvas.drawBarcode(barcode, area));
    }
    if (element.getAttribute("src").isBlank()) {
      throw new FlowException(
          "An <img> has no src. If some records have no picture, put it in a section such as {{#photo}}...{{/photo}}.");
    }
    FSImage image = resources.getImageResource(element.getAttribute("src")).getImage();
    return new Figure(
        new Dimension(image.getWidth(), image.getHeight()),
        (canvas, area) -> {
          image.scale(area.width, area.height);
          canvas.drawImage(image, area.x, area.y, false);
        });
  }
}
