package dev.sluice.nodes.print.layout;

import com.openhtmltopdf.extend.FSImage;
import dev.sluice.nodes.print.pdf.Asset;
import dev.sluice.nodes.print.pdf.Picture;

/** One use of a picture, with its size in dots. */
final class ScaledPicture implements FSImage {
  /** Stands for the length that keeps the proportions. */
  private static final int AUTO = -1;

  private final Asset asset;
  private double width;
  private double height;

  ScaledPicture(Asset asset) {
    this.asset = asset;
    Picture picture = Picture.of(asset);
    width = picture.width() * Typesetter.DOTS_PER_PIXEL;
    height = picture.height() * Typesetter.DOTS_PER_PIXEL;
  }

  Asset asset() {
    return asset;
  }

  @Override
  public int getWidth() {
    return (int) Math.round(width);
  }

  @Override
  public int getHeight() {
    return (int) Math.round(height);
  }

  @Override
  public void scale(int newWidth, int newHeight) {
    if (newWidth != AUTO || newHeight != AUTO) {
      double aspect = width / height;
      width = newWidth == AUTO ? newHeight * aspect : newWidth;
      height = newHeight == AUTO ? newWidth / aspect : newHeight;
    }
  }
}
