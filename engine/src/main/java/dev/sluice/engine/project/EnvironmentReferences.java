package dev.sluice.engine.project;

import dev.sluice.engine.document.Element;
import dev.sluice.engine.document.Place;
import dev.sluice.engine.document.Problems;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Fills in {@code ${NAME}} and {@code ${NAME:-default}}. A doubled dollar sign keeps one as it is.
 */
record EnvironmentReferences(Map<String, String> environment) {
  private static final Pattern REFERENCE =
      Pattern.compile("\\$(\\$\\{)|\\$\\{([A-Za-z_]\\w*)(?::-([^}]*))?}");

  /** Values are filled into text that has been parsed already, so they can hold any character. */
  Element fill(Element element, Problems problems) {
    if (element instanceof Element.Mapping mapping) {
      Map<String, Element.Entry> entries = new LinkedHashMap<>();
      mapping
          .entries()
          .forEach(
              (key, entry) ->
                  entries.put(
                      key, new Element.Entry(entry.keyPlace(), fill(entry.element(), problems))));
      return new Element.Mapping(mapping.place(), entries);
    }
    if (element instanceof Element.Sequence list) {
      return new Element.Sequence(
          list.place(), list.elements().stream().map(item -> fill(item, problems)).toList());
    }
    if (element.value() instanceof String text && text.contains("${")) {
      String filled =
          REFERENCE
              .matcher(text)
              .replaceAll(
                  match -> Matcher.quoteReplacement(value(match, element.place(), problems)));
      return Element.of(filled, element.place());
    }
    return element;
  }

  private String value(MatchResult match, Place place, Problems problems) {
    if (match.group(1) != null) {
      return match.group(1);
    }
    String name = match.group(2);
    String value = environment.get(name);
    String fallback = match.group(3);
    if (fallback != null && (value == null || value.isEmpty())) {
      return fallback;
    }
    if (value == null) {
      problems.add(
          place,
          "The environment variable "
              + name
              + " is not set. Set it, or give a default, as in ${"
              + name
              + ":-value}.");
      return "";
    }
    return value;
  }
}
