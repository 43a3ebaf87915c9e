package dev.sluice.nodes.core.parser;

import dev.sluice.expressions.nodered.JsNumbers;
import java.util.Map;

/**
 * The white space of written XML, from {@code renderOpts}.
 *
 * @param offset how many levels the whole document is indented
 * @param slash what stands before the bracket that ends an empty tag, without the slash itself
 * @param keepsMixedContent whether an element with both text and children stays on one line
 */
record XmlLayout(
    String indent,
    String newline,
    int offset,
    String slash,
    boolean allowEmpty,
    boolean keepsMixedContent) {
  private static final int MAX_OFFSET = 100;

  static XmlLayout of(XmlOptions options) {
    XmlOptions render = options.group("renderOpts", Map.of("pretty", true));
    boolean pretty = render.isOn("pretty");
    String slash = render.isOn("spaceBeforeSlash") ? render.text("spaceBeforeSlash", "") : "";
    int offset = (int) JsNumbers.toDouble(render.given().get("offset"));
    return new XmlLayout(
        pretty ? render.text("indent", "  ") : "",
        pretty ? render.text("newline", "\n") : "",
        Math.max(0, Math.min(offset, MAX_OFFSET)),
        slash.equals("true") ? " " : slash,
        render.isOn("allowEmpty"),
        render.isOn("dontPrettyTextNodes"));
  }

  XmlLayout onOneLine() {
    return new XmlLayout("", "", 0, slash, allowEmpty, false);
  }

  String margin(int level) {
    return indent.repeat(offset + level);
  }
}
