package dev.sluice.nodes.print.layout;

import com.openhtmltopdf.css.parser.FSCMYKColor;
import com.openhtmltopdf.css.parser.FSColor;
import com.openhtmltopdf.css.parser.FSRGBColor;
import dev.sluice.nodes.print.pdf.Syntax;

/** Spells CSS's colours for a printer. */
final class Colours {
  static final String BLACK = "0 g\n";

  private Colours() {}

  /**
   * The operator that sets it for filling. Greys use black ink alone, which is sharper and cheaper.
   */
  static String operator(FSColor colour) {
    if (colour instanceof FSCMYKColor inks) {
      return spell("k\n", inks.getCyan(), inks.getMagenta(), inks.getYellow(), inks.getBlack());
    }
    FSRGBColor light = (FSRGBColor) colour;
    if (light.getRed() == light.getGreen() && light.getGreen() == light.getBlue()) {
      return spell("g\n", light.getRed() / 255.0);
    }
    return spell("rg\n", light.getRed() / 255.0, light.getGreen() / 255.0, light.getBlue() / 255.0);
  }

  /** In percent. */
  static int opacity(FSColor colour) {
    return colour instanceof FSRGBColor light ? Math.round(light.getAlpha() * 100) : 100;
  }

  private static String spell(String operator, double... parts) {
    StringBuilder text = new StringBuilder();
    for (double part : parts) {
      Syntax.number(text, part);
    }
    return text.append(operator).toString();
  }
}
