package dev.sluice.nodes.print.layout;

import com.openhtmltopdf.css.sheet.StylesheetInfo;
import com.openhtmltopdf.simple.extend.XhtmlNamespaceHandler;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.w3c.dom.Document;

/** HTML's meaning, with the defaults that a letter needs. */
final class Markup extends XhtmlNamespaceHandler {
  private static final String DEFAULTS =
      """
      @page { size: A4; margin: 20mm; font-family: sans-serif; font-size: 9pt }
      html { font-family: sans-serif; word-wrap: break-word }
      body { margin: 0 }
      h1, h2, h3, h4, h5, h6 { page-break-after: avoid }
      table { -fs-table-paginate: paginate }
      tr, img { page-break-inside: avoid }
      ul[dir=rtl], [dir=rtl] ul, [dir=rtl] ol { padding-left: 0; padding-right: 40px }
      template, [hidden] { display: none }
      """;

  @Override
  public StylesheetInfo[] getStylesheets(Document html) {
    StylesheetInfo defaults = new StylesheetInfo();
    defaults.setOrigin(StylesheetInfo.USER_AGENT);
    defaults.setMedia("all");
    defaults.setContent(DEFAULTS);
    return Stream.concat(Stream.of(defaults), Stream.of(super.getStylesheets(html)))
        .toArray(StylesheetInfo[]::new);
  }

  /** Equal for documents with the same style sheets. */
  List<String> describeSheets(Document html) {
    List<String> description = new ArrayList<>();
    for (StylesheetInfo sheet : super.getStylesheets(html)) {
      description.add(String.valueOf(sheet.getMedia()));
      description.add(sheet.isInline() ? sheet.getContent() : sheet.getUri());
    }
    return description;
  }
}
