package dev.sluice.nodes.core.parser;

import dev.sluice.api.FlowException;
import dev.sluice.api.value.Values;
import dev.sluice.expressions.nodered.JavaScript;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes an object as an XML document, in the layout of xml2js. */
final class XmlWriter {
  private static final String DEFAULT_ROOT = "root";

  /**
   * A piece of an element's content.
   *
   * @param name null for text
   */
  private record Child(@Nullable String name, @Nullable Object value) {}

  private final XmlOptions options;
  private final Set<String> attributeKeys;
  private final Set<String> textKeys;
  private final boolean cdata;
  private final Set<String> checkedNames = new HashSet<>();
  private final StringBuilder out = new StringBuilder();

  /** The node's own keys, unless they are empty, count beside those of the options. */
  XmlWriter(XmlOptions options, String attributesKey, String textKey) {
    this.options = options;
    this.attributeKeys = keys(options.attributesKey(), attributesKey);
    this.textKeys = keys(options.textKey(), textKey);
    this.cdata = options.isOn("cdata");
  }

  private static Set<String> keys(String usual, String own) {
    return own.isEmpty() || own.equals(usual) ? Set.of(usual) : Set.of(usual, own);
  }

  String write(Object value) {
    String name = options.text("rootName", DEFAULT_ROOT);
    Object content = value;
    if (name.equals(DEFAULT_ROOT) && value instanceof Map<?, ?> object && object.size() == 1) {
      name = Values.text(object.keySet().iterator().next());
      content = object.get(name);
    }
    XmlLayout layout = XmlLayout.of(options);
    if (!options.isOn("headless")) {
      declaration(layout);
      doctype(name, layout);
    }
    out.append(layout.margin(0));
    element(name, content, 0, layout);
    return out.toString();
  }

  private void declaration(XmlLayout layout) {
    XmlOptions declared = options.group("xmldec", Map.of("encoding", "UTF-8", "standalone", true));
    out.append(layout.margin(0)).append("<?xml");
    XmlText.appendAttribute("version", declared.text("version", "1.0"), out);
    if (declared.has("encoding")) {
      XmlText.appendAttribute("encoding", declared.text("encoding", ""), out);
    }
    if (declared.has("standalone")) {
      XmlText.appendAttribute("standalone", declared.isOn("standalone") ? "yes" : "no", out);
    }
    out.append(layout.slash()).append("?>").append(layout.newline());
  }

  private void doctype(String root, XmlLayout layout) {
    XmlOptions type = options.group("doctype", Map.of());
    if (type.has("sysID") || type.has("pubID")) {
      out.append(layout.margin(0)).append("<!DOCTYPE ").append(root);
      out.append(type.has("sysID") && type.has("pubID") ? " PUBLIC" : " SYSTEM");
      Stream.of("pubID", "sysID")
          .filter(type::has)
          .forEach(id -> out.append(" \"").append(type.text(id, "")).append('"'));
      out.append(layout.slash()).append('>').append(layout.newline());
    }
  }

  private void element(String name, @Nullable Object value, int level, XmlLayout layout) {
    if (level == XmlOptions.MAX_DEPTH) {
      throw new FlowException(
          "Cannot write XML: the value is circular, or nests more than "
              + XmlOptions.MAX_DEPTH
              + " levels deep.");
    }
    out.append('<').append(checked(name));
    List<Child> children = new ArrayList<>();
    if (value instanceof Map<?, ?> fields) {
      collect(Values.object(fields), false, children);
    } else if (value instanceof List<?> entries) {
      entries.forEach(entry -> collect(fieldsOfEntry(entry, name), true, children));
    } else {
      children.add(new Child(null, value));
    }
    if (isEmpty(children)) {
      out.append(layout.allowEmpty() ? "></" + name : layout.slash() + "/").append('>');
    } else {
      out.append('>');
      content(children, level, layout);
      out.append("</").append(name).append('>');
    }
  }

  private static Map<String, Object> fieldsOfEntry(@Nullable Object entry, String name) {
    if (entry instanceof Map<?, ?> fields) {
      return Values.object(fields);
    }
    if (JavaScript.isNullish(entry)) {
      return Map.of();
    }
    throw new FlowException(
        "Cannot write XML: "
            + Values.describe(entry)
            + " in the array of "
            + name
            + " has no name. Put the array under a further key.");
  }

  /**
   * Writes the attributes among the fields, and lists the rest.
   *
   * @param inArray whether the fields are one of several objects that make up the element. An array
   *     of objects is then again one element, rather than one each.
   */
  private void collect(Map<String, Object> fields, boolean inArray, List<Child> children) {
    for (Map.Entry<String, Object> field : fields.entrySet()) {
      String key = field.getKey();
      Object value = Values.plain(field.getValue());
      if (attributeKeys.contains(key) && value instanceof Map<?, ?> attributes) {
        Values.object(attributes).forEach(this::attribute);
      } else if (textKeys.contains(key)) {
        children.add(new Child(null, value));
      } else if (value instanceof List<?> array
          && !(inArray && array.stream().allMatch(Map.class::isInstance))) {
        array.forEach(element -> children.add(new Child(key, element)));
      } else if (!attributeKeys.contains(key) || !JavaScript.isNullish(value)) {
        children.add(new Child(key, value));
      }
    }
  }

  private void attribute(String name, @Nullable Object value) {
    if (!JavaScript.isNullish(value)) {
      XmlText.appendAttribute(checked(name), spell(value), out);
    }
  }

  private static boolean isEmpty(List<Child> children) {
    for (Child child : children) {
      if (child.name() != null
          || !(JavaScript.isNullish(child.value()) || "".equals(child.value()))) {
        return false;
      }
    }
    return true;
  }

  private void content(List<Child> children, int level, XmlLayout around) {
    if (children.size() == 1 && children.get(0).name() == null) {
      text(children.get(0).value());
      return;
    }
    boolean oneLine =
        around.keepsMixedContent() && children.stream().anyMatch(child -> child.name() == null);
    XmlLayout layout = oneLine ? around.onOneLine() : around;
    String lineStart = layout.newline() + layout.margin(level + 1);
    for (Child child : children) {
      out.append(lineStart);
      if (child.name() == null) {
        text(child.value());
      } else {
        element(child.name(), child.value(), level + 1, layout);
      }
    }
    out.append(layout.newline()).append(layout.margin(level));
  }

  private void text(@Nullable Object value) {
    if (cdata) {
      XmlText.appendCdata(spell(value), out);
    } else {
      XmlText.appendText(spell(value), out);
    }
  }

  private static String spell(@Nullable Object value) {
    if (value instanceof OffsetDateTime date) {
      return JavaScript.toIsoText(date);
    }
    return value instanceof Number || value instanceof List
        ? JavaScript.toText(value)
        : Values.text(value);
  }

  private String checked(String name) {
    if (checkedNames.add(name)) {
      XmlText.checkName(name);
    }
    return name;
  }
}
