package dev.sluice.nodes.core.parser;

import com.ctc.wstx.api.WstxInputProperties;
import com.ctc.wstx.exc.WstxEOFException;
import com.ctc.wstx.stax.WstxInputFactory;
import dev.sluice.api.FlowException;
import java.io.StringReader;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;
import javax.xml.stream.Location;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLResolver;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jsoup.nodes.Entities;
import org.jspecify.annotations.Nullable;

/** Reads an XML document. It never looks at a DTD, so no entity can name a file or multiply. */
final class XmlReader {
  private static final XMLInputFactory FACTORY = factory();

  private XmlReader() {}

  private static XMLInputFactory factory() {
    XMLInputFactory factory = new WstxInputFactory();
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
    factory.setProperty(XMLInputFactory.IS_NAMESPACE_AWARE, false);
    factory.setProperty("com.ctc.wstx.lazyParsing", false);
    factory.setProperty(WstxInputProperties.P_MIN_TEXT_SEGMENT, Integer.MAX_VALUE);
    factory.setProperty(WstxInputProperties.P_MAX_ATTRIBUTE_SIZE, Integer.MAX_VALUE);
    factory.setProperty(WstxInputProperties.P_MAX_ENTITY_COUNT, Long.MAX_VALUE);
    XMLResolver htmlEntities = (publicId, systemId, base, name) -> htmlEntity(name);
    factory.setProperty(WstxInputProperties.P_UNDECLARED_ENTITY_RESOLVER, htmlEntities);
    return factory;
  }

  /** Feeds use the entities of HTML without declaring them. */
  private static @Nullable String htmlEntity(String name) {
    String characters = Entities.getByName(name);
    return characters.isEmpty()
        ? null
        : characters.codePoints().mapToObj(c -> "&#" + c + ";").collect(Collectors.joining());
  }

  /** The document's object, or null for a blank text. */
  static @Nullable Object read(String text, XmlShape shape) {
    XmlTree tree = new XmlTree(shape);
    if (!shape.strict()) {
      LooseXmlReader.read(text, tree);
    } else if (!text.isBlank()) {
      try {
        read(FACTORY.createXMLStreamReader(new StringReader(text)), tree);
      } catch (XMLStreamException e) {
        // Devices end documents with a NUL or the like. Another element must not go unnoticed.
        if (tree.result() == null || text.indexOf('<', Malformed.offset(e, text) - 1) >= 0) {
          throw new Malformed(e, text);
        }
      }
    }
    return tree.result();
  }

  private static void read(XMLStreamReader events, XmlTree tree) throws XMLStreamException {
    while (events.hasNext()) {
      switch (events.next()) {
        case XMLStreamConstants.START_ELEMENT ->
            tree.start(events.getLocalName(), attributes(events));
        case XMLStreamConstants.END_ELEMENT -> tree.end();
        case XMLStreamConstants.CHARACTERS -> tree.text(events.getText(), false);
        case XMLStreamConstants.CDATA -> tree.text(events.getText(), true);
        default -> {}
      }
    }
    events.close();
  }

  private static Map<String, Object> attributes(XMLStreamReader element) {
    int count = element.getAttributeCount();
    if (count == 0) {
      return Map.of();
    }
    Map<String, Object> attributes = new LinkedHashMap<>(4);
    for (int i = 0; i < count; i++) {
      attributes.put(element.getAttributeLocalName(i), element.getAttributeValue(i));
    }
    return attributes;
  }

  /** A syntax error, whose place a {@code catch} node finds in {@code msg.error.cause}. */
  private static final class Malformed extends FlowException {
    private static final long serialVersionUID = 1L;

    private final transient Map<String, Object> place = new LinkedHashMap<>();

    Malformed(XMLStreamException error, String text) {
      super(describe(error), error);
      int position = Math.min(text.length(), offset(error, text) + 1);
      String read = text.substring(0, position);
      place.put("position", (long) position);
      place.put("line", read.chars().filter(c -> c == '\n').count());
      place.put("column", position - (read.lastIndexOf('\n') + 1L));
      place.put("char", error instanceof WstxEOFException ? "" : read.substring(position - 1));
    }

    static int offset(XMLStreamException error, String text) {
      Location at = error.getLocation();
      return at == null ? text.length() : Math.max(0, at.getCharacterOffset());
    }

    private static String describe(XMLStreamException error) {
      Location at = error.getLocation();
      String place =
          at == null ? "" : " at line " + at.getLineNumber() + ", column " + at.getColumnNumber();
      return "Not valid XML"
          + place
          + ": "
          + String.valueOf(error.getMessage()).lines().findFirst().orElse("");
    }

    @Override
    public Map<String, Object> details() {
      return Map.of("cause", place);
    }
  }
}
