package dev.sluice.nodes.core.parser;

import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Attribute;
import org.jsoup.nodes.CDataNode;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jsoup.nodes.TextNode;
import org.jsoup.parser.ParseSettings;
import org.jsoup.parser.Parser;
import org.jsoup.select.NodeVisitor;

/** Reads what only resembles XML, for {@code strict: false}. Names come out in capitals. */
record LooseXmlReader(XmlTree tree) implements NodeVisitor {
  static void read(String text, XmlTree tree) {
    Parser parser = Parser.xmlParser().settings(ParseSettings.htmlDefault);
    Jsoup.parse(text, parser).children().traverse(new LooseXmlReader(tree));
  }

  @Override
  public void head(Node node, int depth) {
    if (node instanceof TextNode text) {
      tree.text(text.getWholeText(), text instanceof CDataNode);
    } else if (node instanceof Element element) {
      Map<String, Object> attributes = new LinkedHashMap<>();
      for (Attribute attribute : element.attributes()) {
        String value = attribute.hasDeclaredValue() ? attribute.getValue() : attribute.getKey();
        attributes.put(attribute.getKey().toUpperCase(Locale.ROOT), value);
      }
      tree.start(element.tagName().toUpperCase(Locale.ROOT), attributes);
    }
  }

  @Override
  public void tail(Node node, int depth) {
    if (node instanceof Element) {
      tree.end();
    }
  }
}
