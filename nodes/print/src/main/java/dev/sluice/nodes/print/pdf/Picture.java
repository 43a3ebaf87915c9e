package dev.sluice.nodes.print.pdf;

import dev.sluice.api.FlowException;
import java.awt.geom.AffineTransform;
import java.awt.geom.Rectangle2D;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Iterator;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.stream.ImageInputStream;
import javax.imageio.stream.MemoryCacheImageInputStream;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.multipdf.LayerUtility;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.common.PDRectangle;
import org.apache.pdfbox.pdmodel.graphics.form.PDFormXObject;
import org.apache.pdfbox.pdmodel.graphics.image.PDImageXObject;

/**
 * An image, a drawing or the first page of a PDF file, as an object that fills the unit square.
 *
 * @param width in CSS pixels
 */
public record Picture(double width, double height, ObjectGraph objects) {
  private static final Recent<String, Picture> CONVERTED =
      new Recent<>(32 << 20, picture -> picture.objects.size());
  private static final long MAX_PIXELS = 40_000_000;
  private static final double PIXELS_PER_POINT = 96.0 / 72;
  private static final byte[] PDF_START = "%PDF".getBytes(StandardCharsets.US_ASCII);

  /** Fails with a sentence that lacks its subject, the file's name. */
  public static Picture of(Asset asset) {
    return CONVERTED.get(asset.name(), () -> convert(asset.bytes()));
  }

  private static Picture convert(byte[] file) {
    boolean isPdf = Arrays.equals(Arrays.copyOf(file, PDF_START.length), PDF_START);
    try (PDDocument scratch = new PDDocument()) {
      if (Svg.couldBe(file)) {
        return Svg.convert(file, scratch);
      }
      return isPdf ? firstPage(file, scratch) : image(file, scratch);
    } catch (IOException | IllegalArgumentException | IndexOutOfBoundsException e) {
      throw new FlowException(
          "cannot be read as a picture: " + e.getMessage() + ". Save it again as PNG, JPEG or PDF.",
          e);
    }
  }

  private static Picture image(byte[] file, PDDocument scratch) throws IOException {
    checkSize(file);
    PDImageXObject image = PDImageXObject.createFromByteArray(scratch, file, "image");
    return new Picture(image.getWidth(), image.getHeight(), new ObjectGraph(image.getCOSObject()));
  }

  /** From the header, as a small file may unpack to a huge image. */
  private static void checkSize(byte[] file) throws IOException {
    try (ImageInputStream in = new MemoryCacheImageInputStream(new ByteArrayInputStream(file))) {
      Iterator<ImageReader> readers = ImageIO.getImageReaders(in);
      if (!readers.hasNext()) {
        throw new FlowException("is not a PNG, JPEG, GIF, BMP, SVG or PDF file.");
      }
      ImageReader reader = readers.next();
      try {
        reader.setInput(in);
        if ((long) reader.getWidth(0) * reader.getHeight(0) > MAX_PIXELS) {
          throw new FlowException(
              "has more than 40 million pixels. Scale it down; 300 to the inch are enough.");
        }
      } finally {
        reader.dispose();
      }
    }
  }

  private static Picture firstPage(byte[] file, PDDocument scratch) throws IOException {
    try (PDDocument source = Loader.loadPDF(file)) {
      PDFormXObject form = new LayerUtility(scratch).importPageAsForm(source, 0);
      PDPage page = source.getPage(0);
      PDRectangle box = page.getCropBox();
      AffineTransform upright = AffineTransform.getQuadrantRotateInstance(-page.getRotation() / 90);
      Rectangle2D shown = upright.createTransformedShape(box.toGeneralPath()).getBounds2D();
      AffineTransform toUnitSquare =
          AffineTransform.getScaleInstance(1 / shown.getWidth(), 1 / shown.getHeight());
      toUnitSquare.translate(-shown.getX(), -shown.getY());
      toUnitSquare.concatenate(upright);
      form.setBBox(box);
      form.setMatrix(toUnitSquare);
      return new Picture(
          shown.getWidth() * PIXELS_PER_POINT,
          shown.getHeight() * PIXELS_PER_POINT,
          new ObjectGraph(form.getCOSObject()));
    }
  }
}
