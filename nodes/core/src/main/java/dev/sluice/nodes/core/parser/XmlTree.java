package dev.sluice.nodes.core.parser;

import dev.sluice.api.FlowException;
import dev.sluice.api.value.Values;
import dev.sluice.expressions.nodered.JavaScript;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import javax.xml.XMLConstants;
import org.jspecify.annotations.Nullable;

/** Builds the object for a document from its tags and text. */
final class XmlTree {
  private static final String NAME = "#name";
  private static final Pattern BLANKS = Pattern.compile("[\\s\\h]{2,}");
  private static final Map<String, String> FIXED_NAMESPACES =
      Map.of("xml", XMLConstants.XML_NS_URI, "xmlns", XMLConstants.XMLNS_ATTRIBUTE_NS_URI);

  /** An element whose end has not come yet. */
  private static final class Open {
    final String name;
    final Map<String, Object> fields = new LinkedHashMap<>(4);
    final int textStart;
    Map<String, String> namespaces;
    boolean hasCdata;

    Open(String name, int textStart, Map<String, String> namespaces) {
      this.name = name;
      this.textStart = textStart;
      this.namespaces = namespaces;
    }
  }

  private final XmlShape shape;
  private final Deque<Open> open = new ArrayDeque<>();

  /** The text of all open elements, the outermost first. */
  private final StringBuilder texts = new StringBuilder();

  private @Nullable Object result;

  XmlTree(XmlShape shape) {
    this.shape = shape;
  }

  /** The root's object, or null before its end. */
  @Nullable Object result() {
    return result;
  }

  /** Opens an element, and takes its attributes over. */
  void start(String name, Map<String, Object> attributes) {
    if (open.size() == XmlOptions.MAX_DEPTH) {
      throw new FlowException("The XML nests more than " + XmlOptions.MAX_DEPTH + " levels deep.");
    }
    Open element =
        new Open(
            shape.normalizeTags() ? name.toLowerCase(Locale.ROOT) : name,
            texts.length(),
            open.isEmpty() ? FIXED_NAMESPACES : open.getLast().namespaces);
    open.addLast(element);
    if (shape.xmlns() && !attributes.isEmpty()) {
      qualify(attributes, element);
    }
    if (!shape.ignoreAttrs() && !attributes.isEmpty()) {
      if (shape.mergeAttrs()) {
        attributes.forEach((key, value) -> add(element.fields, key, value));
      } else {
        element.fields.put(shape.attrkey(), attributes);
      }
    }
    if (shape.children() == XmlShape.Children.ORDERED) {
      element.fields.put(NAME, element.name);
    }
    if (shape.xmlns()) {
      Map<String, Object> namespace = new LinkedHashMap<>();
      namespace.put("uri", element.namespaces.getOrDefault(prefix(name), ""));
      namespace.put("local", localName(name));
      element.fields.put(shape.attrkey() + "ns", namespace);
    }
  }

  /** Notes the namespaces that attributes declare, and gives each attribute its own. */
  private static void qualify(Map<String, Object> attributes, Open element) {
    Map<String, String> namespaces = new HashMap<>(element.namespaces);
    attributes.forEach(
        (name, value) -> {
          if (name.equals("xmlns") || name.startsWith("xmlns:")) {
            namespaces.put(name.equals("xmlns") ? "" : localName(name), Values.text(value));
          }
        });
    element.namespaces = namespaces;
    attributes.replaceAll((name, value) -> qualified(name, value, namespaces));
  }

  private static Map<String, Object> qualified(
      String name, Object value, Map<String, String> namespaces) {
    String prefix = name.equals("xmlns") ? name : prefix(name);
    Map<String, Object> attribute = new LinkedHashMap<>();
    attribute.put("name", name);
    attribute.put("value", value);
    attribute.put("prefix", prefix);
    attribute.put("local", name.equals("xmlns") ? "" : localName(name));
    attribute.put("uri", prefix.isEmpty() ? "" : namespaces.getOrDefault(prefix, ""));
    return attribute;
  }

  private static String prefix(String name) {
    return name.substring(0, Math.max(0, name.indexOf(':')));
  }

  private static String localName(String name) {
    return name.substring(name.indexOf(':') + 1);
  }

  void text(String text, boolean isCdata) {
    if (open.isEmpty() || text.isEmpty()) {
      return;
    }
    Open element = open.getLast();
    texts.append(text);
    element.hasCdata |= isCdata;
    if (shape.children() == XmlShape.Children.ORDERED
        && shape.charsAsChildren()
        && (shape.includeWhiteChars() || !JavaScript.trim(text).isEmpty())) {
      Map<String, Object> child = new LinkedHashMap<>();
      child.put(NAME, "__text__");
      child.put(shape.charkey(), shape.normalize() ? normalize(text) : text);
      listChild(element, child);
    }
  }

  void end() {
    Open element = open.removeLast();
    Object value = value(element, texts.substring(element.textStart));
    texts.setLength(element.textStart);
    if (value instanceof Map<?, ?> fields) {
      value = arrangeChildren(Values.object(fields));
    }
    if (!open.isEmpty()) {
      add(open.getLast().fields, element.name, value);
    } else if (result != null) {
      throw new FlowException(
          "The XML has more than one root element. Put one element around them.");
    } else {
      result =
          shape.explicitRoot()
              ? new LinkedHashMap<>(Collections.singletonMap(element.name, value))
              : value;
    }
  }

  private @Nullable Object value(Open element, String written) {
    if (!element.hasCdata && JavaScript.trim(written).isEmpty()) {
      if (!element.fields.isEmpty()) {
        return element.fields;
      }
      return "".equals(shape.emptyTag()) ? written : Values.copy(shape.emptyTag());
    }
    String text = shape.trim() ? JavaScript.trim(written) : written;
    if (shape.normalize()) {
      text = normalize(text);
    }
    if (element.fields.isEmpty() && !shape.explicitCharkey()) {
      return text;
    }
    Map<String, Object> textFirst = new LinkedHashMap<>(4);
    textFirst.put(shape.charkey(), text);
    textFirst.putAll(element.fields);
    return textFirst;
  }

  private static String normalize(String text) {
    return JavaScript.trim(BLANKS.matcher(text).replaceAll(" "));
  }

  private @Nullable Object arrangeChildren(Map<String, Object> fields) {
    return switch (shape.children()) {
      case DIRECT -> fields;
      case GROUPED -> group(fields);
      case ORDERED -> open.isEmpty() ? fields : listInParent(fields);
    };
  }

  private Map<String, Object> group(Map<String, Object> fields) {
    Map<String, Object> grouped = new LinkedHashMap<>();
    if (fields.containsKey(shape.attrkey())) {
      grouped.put(shape.attrkey(), fields.remove(shape.attrkey()));
    }
    if (!shape.charsAsChildren() && fields.containsKey(shape.charkey())) {
      grouped.put(shape.charkey(), fields.remove(shape.charkey()));
    }
    if (!fields.isEmpty()) {
      grouped.put(shape.childkey(), fields);
    }
    return grouped;
  }

  /** The two places share what is inside: copies would double the tree with each level. */
  private @Nullable Object listInParent(Map<String, Object> fields) {
    listChild(open.getLast(), new LinkedHashMap<>(fields));
    fields.remove(NAME);
    boolean justText =
        fields.size() == 1 && fields.containsKey(shape.charkey()) && !shape.explicitCharkey();
    return justText ? fields.get(shape.charkey()) : fields;
  }

  private void listChild(Open parent, Map<String, Object> child) {
    Object children = parent.fields.computeIfAbsent(shape.childkey(), unused -> new ArrayList<>());
    if (!(children instanceof List<?> list)) {
      throw new FlowException(
          "An element is named " + shape.childkey() + ". Set another childkey in msg.options.");
    }
    Values.array(list).add(child);
  }

  private void add(Map<String, Object> fields, String name, @Nullable Object value) {
    Object present = fields.get(name);
    if (present instanceof List<?> siblings) {
      Values.array(siblings).add(value);
    } else if (present != null || fields.containsKey(name)) {
      fields.put(name, new ArrayList<>(Arrays.asList(present, value)));
    } else {
      fields.put(
          name, shape.explicitArray() ? new ArrayList<>(Collections.singletonList(value)) : value);
    }
  }
}
