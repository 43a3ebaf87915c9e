package dev.sluice.nodes.print.pdf;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;

/**
 * A finished page. Lengths are in points.
 *
 * @param content its PDF operators, deflated
 * @param fonts the ones that it uses
 * @param opacities the ones that it paints with, in percent
 */
public record Page(
    double width,
    double height,
    ByteBuffer content,
    Map<Asset, Lettering> fonts,
    List<Asset> pictures,
    List<Integer> opacities) {

  /** What the operators call a font or a picture. */
  public static String resourceName(Asset asset) {
    return "/R" + asset.name();
  }

  /** What the operators call the graphics state of an opacity. */
  public static String opacityName(int percent) {
    return "/A" + percent;
  }
}
