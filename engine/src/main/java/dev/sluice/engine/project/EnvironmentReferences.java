package dev.sluice.engine.project;

import dev.sluice.engine.document.Element;
import dev.sluice.engine.document.Place;
import dev.sluice.engine.document.Problems;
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
    return element.mapScalars(
        scalar ->
            scalar.text().contains("${") ? fill(scalar.text(), scalar.place(), problems) : scalar);
  }

  private Element fill(String text, Place place, Problems problems) {
    return Element.of(
        REFERENCE
            .matcher(text)
            .replaceAll(match -> Matcher.quoteReplacement(value(match, place, problems))),
        place);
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
