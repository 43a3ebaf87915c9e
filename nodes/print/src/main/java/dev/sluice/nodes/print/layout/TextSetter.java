package dev.sluice.nodes.print.layout;

import com.openhtmltopdf.extend.FontContext;
import com.openhtmltopdf.extend.OutputDevice;
import com.openhtmltopdf.extend.TextRenderer;
import com.openhtmltopdf.render.FSFont;
import com.openhtmltopdf.render.FSFontMetrics;
import com.openhtmltopdf.render.JustificationInfo;

/** Measures text for the layout, and hands it to the canvas. */
final class TextSetter implements TextRenderer {
  @Override
  public int getWidth(FontContext context, FSFont font, String text) {
    if (Shaper.isNeeded(text)) {
      return (int) Math.ceil(Shaper.shape(text, (TextFont) font, false).width());
    }
    float width = 0;
    for (int i = 0; i < text.length(); ) {
      int codePoint = text.codePointAt(i);
      i += Character.charCount(codePoint);
      TextFont.Glyph glyph = ((TextFont) font).glyph(codePoint);
      width += glyph == null ? 0 : glyph.advance();
    }
    return (int) Math.ceil(width);
  }

  @Override
  public FSFontMetrics getFSFontMetrics(FontContext context, FSFont font, String text) {
    return (TextFont) font;
  }

  @Override
  public void drawString(OutputDevice canvas, String text, float x, float y) {
    ((Canvas) canvas).drawString(text, x, y, null);
  }

  @Override
  public void drawString(
      OutputDevice canvas, String text, float x, float y, JustificationInfo spacing) {
    ((Canvas) canvas).drawString(text, x, y, spacing);
  }
}
