package dev.sluice.nodes.core.parser;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Attribute;
import org.jsoup.nodes.DataNode;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.TextNode;

/** Finds elements in a document, and turns them into values. */
final class HtmlElements {
  private static final Set<String> CODE = Set.of("script", "style");

  private HtmlElements() {}

  static List<Object> extract(
      String html, HtmlSelector selector, Html.Extract what, String contentKey) {
    // Browsers do this before they parse, and jsoup does not.
    String normalized = html.replace("\r\n", "\n").replace('\r', '\n');
    List<Object> results = new ArrayList<>();
    for (Element element : selector.select(Jsoup.parse(normalized))) {
      results.add(
          switch (what) {
            case HTML -> HtmlMarkup.asXml(element);
            case TEXT -> text(element);
            case ATTR -> withAttributes(element, new LinkedHashMap<>());
            case COMPL ->
                withAttributes(
                    element, new LinkedHashMap<>(Map.of(contentKey, HtmlMarkup.asHtml(element))));
          });
    }
    return results;
  }

  /** All text as it was written, except scripts and styles. */
  private static String text(Element element) {
    StringBuilder text = new StringBuilder();
    element.traverse(
        (node, depth) -> {
          if (node instanceof TextNode words) {
            text.append(words.getWholeText());
          } else if (node instanceof DataNode data && !CODE.contains(HtmlMarkup.parentName(data))) {
            text.append(data.getWholeData());
          }
        });
    return text.toString();
  }

  private static Map<String, Object> withAttributes(Element element, Map<String, Object> object) {
    for (Attribute attribute : element.attributes()) {
      object.put(attribute.getKey(), attribute.getValue());
    }
    return object;
  }
}
