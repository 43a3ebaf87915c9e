package dev.sluice.nodes.print.template;

import dev.sluice.api.FlowException;
import dev.sluice.api.value.Values;
import dev.sluice.nodes.print.pdf.Recent;
import java.text.Normalizer;
import java.util.Set;
import java.util.regex.Pattern;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Attribute;
import org.jsoup.nodes.DataNode;
import org.jsoup.nodes.Node;
import org.jsoup.nodes.TextNode;
import org.w3c.dom.Document;
import org.w3c.dom.Element;

/**
 * Parses HTML as a browser does, and copies it into the kind of tree that the layout reads, with
 * the values put in.
 */
final class HtmlBuilder {
  private static final String XHTML = "http://www.w3.org/1999/xhtml";
  private static final Pattern GOES_UP = Pattern.compile("(^|[/\\\\])\\.\\.?($|[/\\\\])");
  private static final Set<String> UNPRINTABLE =
      Set.of("svg", "math", "canvas", "iframe", "object", "embed", "video");

  private static final Set<String> FORM_FIELDS = Set.of("input", "select");

  /** Attributes that the layout turns into CSS. */
  private static final Set<String> PRESENTATION =
      Set.of(
          "width",
          "height",
          "align",
          "valign",
          "bgcolor",
          "background",
          "border",
          "cellpadding",
          "cellspacing",
          "colspan",
          "rowspan",
          "span");

  private final Slots slots;
  private final Recent<String, String> olderSpellings =
      new Recent<>(1 << 20, css -> 64L + css.length());
  private final DocumentBuilder documents;

  HtmlBuilder(Slots slots) {
    this.slots = slots;
    try {
      documents = DocumentBuilderFactory.newDefaultInstance().newDocumentBuilder();
    } catch (ParserConfigurationException e) {
      throw new AssertionError(e);
    }
  }

  Document build(String html) {
    org.jsoup.nodes.Document parsed = Jsoup.parse(html);
    // The layout looks for style sheets in the head alone.
    parsed.head().appendChildren(parsed.body().getElementsByTag("style"));
    Document document = documents.newDocument();
    document.setStrictErrorChecking(false);
    document.appendChild(copy(parsed.child(0), document, "en-US"));
    return document;
  }

  private Element copy(org.jsoup.nodes.Element source, Document document, String outerLanguage) {
    if (UNPRINTABLE.contains(source.normalName())) {
      throw new FlowException(
          "<"
              + source.normalName()
              + "> cannot be printed. Save it as an image file, and use <img>.");
    }
    if (FORM_FIELDS.contains(source.normalName())) {
      throw new FlowException(
          "<"
              + source.normalName()
              + "> would be printed without its value. Write that as text, such as ☑.");
    }
    String ownLanguage = slots.fill(source.attr("lang"), outerLanguage, String::strip);
    String language = ownLanguage.isEmpty() ? outerLanguage : ownLanguage;
    Element element = document.createElementNS(XHTML, source.normalName());
    if (source.attributesSize() > 0) {
      source
          .attributes()
          .forEach(each -> element.setAttribute(each.getKey(), attribute(source, each, language)));
    }
    for (int i = 0; i < source.childNodeSize(); i++) {
      Node child = source.childNode(i);
      if (child instanceof org.jsoup.nodes.Element inner) {
        element.appendChild(copy(inner, document, language));
      } else if (child instanceof TextNode text) {
        element.appendChild(
            document.createTextNode(
                composed(slots.fill(text.getWholeText(), language, value -> value))));
      } else if (child instanceof DataNode css && source.nameIs("style")) {
        element.appendChild(document.createTextNode(style(css.getWholeData(), language)));
      }
    }
    return element;
  }

  private String attribute(org.jsoup.nodes.Element owner, Attribute attribute, String language) {
    String name = attribute.getKey();
    if (name.equals("style")) {
      return style(attribute.getValue(), language);
    }
    if (name.equals("src") || (name.equals("href") && owner.nameIs("link"))) {
      return slots.fill(attribute.getValue(), language, HtmlBuilder::inAddress);
    }
    boolean becomesCss = PRESENTATION.contains(name);
    return slots.fill(attribute.getValue(), language, becomesCss ? Css::escape : value -> value);
  }

  private String style(String css, String language) {
    return slots.fill(
        olderSpellings.get(css, () -> Css.withOlderNames(css)), language, Css::escape);
  }

  private static String inAddress(String value) {
    if (GOES_UP.matcher(value).find()) {
      throw new FlowException(
          "The value " + Values.describe(value) + " leads out of the folder written before it.");
    }
    return value.replace("%", "%25").replace("?", "%3F").replace("#", "%23");
  }

  /** A letter and its accent may come as two characters, but a font draws them better as one. */
  private static String composed(String text) {
    return Normalizer.normalize(text, Normalizer.Form.NFC);
  }
}
