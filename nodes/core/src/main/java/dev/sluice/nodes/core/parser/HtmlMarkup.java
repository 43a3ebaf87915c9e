package dev.sluice.nodes.core.parser;

import dev.sluice.expressions.nodered.JavaScript;
import java.util.Locale;
import org.jsoup.nodes.Attribute;
import org.jsoup.nodes.Comment;
import org.jsoup.nodes.DataNode;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jsoup.nodes.TextNode;
import org.jsoup.select.NodeVisitor;
import org.jspecify.annotations.Nullable;

/**
 * Writes an element's content with the escapes and empty tags that Node-RED gives, unlike jsoup.
 */
final class HtmlMarkup implements NodeVisitor {
  private final StringBuilder out = new StringBuilder();
  private final boolean xml;

  private HtmlMarkup(boolean xml) {
    this.xml = xml;
  }

  /** The content as XML in ASCII. */
  static String asXml(Element element) {
    return new HtmlMarkup(true).content(element);
  }

  /** The content as a browser's {@code innerHTML} gives it. */
  static String asHtml(Element element) {
    return new HtmlMarkup(false).content(element);
  }

  static String parentName(Node node) {
    Node parent = node.parent();
    return parent == null ? "" : parent.normalName();
  }

  private String content(Element element) {
    for (int i = 0; i < element.childNodeSize(); i++) {
      element.childNode(i).traverse(this);
    }
    return JavaScript.trim(out.toString());
  }

  @Override
  public void head(Node node, int depth) {
    if (node instanceof TextNode text) {
      escape(text.getWholeText(), false);
    } else if (node instanceof DataNode data && xml) {
      escape(data.getWholeData(), false);
    } else if (node instanceof DataNode data) {
      out.append(data.getWholeData());
    } else if (node instanceof Comment comment) {
      out.append("<!--").append(comment.getData()).append("-->");
    } else if (node instanceof Element element && hasTags(element)) {
      open(element);
    }
  }

  private void open(Element element) {
    out.append('<').append(element.tagName());
    if (element.attributesSize() > 0) {
      for (Attribute attribute : element.attributes()) {
        out.append(' ').append(attribute.getKey()).append("=\"");
        escape(attribute.getValue(), true);
        out.append('"');
      }
    }
    out.append(xml && isEmptyTag(element) ? "/>" : ">");
  }

  @Override
  public void tail(Node node, int depth) {
    if (node instanceof Element element && hasTags(element) && !isEmptyTag(element)) {
      out.append("</").append(element.tagName()).append('>');
    }
  }

  /** As XML the content is a fragment, which has no head and no body. */
  private boolean hasTags(Element element) {
    return !xml || !(element.nameIs("head") || element.nameIs("body"));
  }

  private boolean isEmptyTag(Element element) {
    return xml ? element.childNodeSize() == 0 : element.tag().isEmpty();
  }

  private void escape(String text, boolean inAttribute) {
    for (int i = 0; i < text.length(); ) {
      int c = text.codePointAt(i);
      String entity = xml ? xmlEntity(c) : htmlEntity(c, inAttribute);
      if (entity == null) {
        out.appendCodePoint(c);
      } else {
        out.append(entity);
      }
      i += Character.charCount(c);
    }
  }

  private static @Nullable String xmlEntity(int c) {
    return switch (c) {
      case '&' -> "&amp;";
      case '<' -> "&lt;";
      case '>' -> "&gt;";
      case '"' -> "&quot;";
      case '\'' -> "&apos;";
      default -> c < 0x80 ? null : "&#x" + Integer.toHexString(c).toUpperCase(Locale.ROOT) + ";";
    };
  }

  private static @Nullable String htmlEntity(int c, boolean inAttribute) {
    return switch (c) {
      case '&' -> "&amp;";
      case 0xA0 -> "&nbsp;";
      case '<', '>' -> inAttribute ? null : xmlEntity(c);
      case '"' -> inAttribute ? "&quot;" : null;
      default -> null;
    };
  }
}
