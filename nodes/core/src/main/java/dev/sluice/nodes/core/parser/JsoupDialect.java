package dev.sluice.nodes.core.parser;

import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Respells CSS for jsoup, in which classes, attribute values and {@code :contains} ignore case, and
 * {@code ~=} takes a regular expression.
 */
final class JsoupDialect {
  /** Matches text in either kind of quotes. */
  static final String QUOTED = "\"(?:[^\"\\\\]|\\\\.)*+\"|'(?:[^'\\\\]|\\\\.)*+'";

  private static final Pattern DIFFERENT =
      Pattern.compile(
          String.join(
              "|",
              "\\\\.",
              "\\.(?<class>(?:[-\\w\\P{ASCII}]|\\\\.)++)",
              "\\[\\s*(?<name>(?:[-\\w:]|\\\\.)++)\\s*(?<operator>[~|^$*!]?)=\\s*(?<value>"
                  + QUOTED
                  + "|[^\\]]*?)(?:\\s+(?<flag>[iIsS]))?\\s*]",
              ":(?<search>i?contains)\\((?<text>" + QUOTED + "|(?:[^()]|\\([^()]*\\))*+)\\)",
              ":(?<state>[-a-z]++)"));

  /** Attributes whose values HTML compares whatever their case. */
  private static final Set<String> CASELESS =
      Set.of(
          "align",
          "charset",
          "dir",
          "http-equiv",
          "lang",
          "media",
          "method",
          "rel",
          "target",
          "type",
          "valign");

  private static final Map<String, String> STATES =
      Map.of(
          "checked", ":is(input[checked], option[selected])",
          "selected", ":is(option[selected])",
          "disabled", "[disabled]",
          "enabled", ":not([disabled])",
          "required", "[required]",
          "link", ":is(a[href], area[href], link[href])",
          "header", ":is(h1, h2, h3, h4, h5, h6)",
          "input", ":is(input, textarea, select, button)",
          "parent", ":not(:empty)",
          "where", ":is");

  private JsoupDialect() {}

  static String of(String css) {
    Matcher parts = DIFFERENT.matcher(css);
    return parts.replaceAll(unused -> Matcher.quoteReplacement(respell(parts)));
  }

  private static String respell(Matcher part) {
    if (part.group("class") != null) {
      return part.group() + "[class~=" + word(literal(part.group("class"))) + "]";
    }
    if (part.group("name") != null) {
      return attribute(part);
    }
    if (part.group("search") != null) {
      String flags = part.group("search").startsWith("i") ? "(?iu)" : "(?:)";
      return ":matchesWholeText(" + flags + literal(part.group("text")) + ")";
    }
    return part.group("state") == null
        ? part.group()
        : STATES.getOrDefault(part.group("state"), part.group());
  }

  private static String attribute(Matcher part) {
    String name = part.group("name").replace("\\", "");
    String value = literal(part.group("value"));
    String pattern =
        switch (part.group("operator")) {
          case "~" -> word(value);
          case "|" -> "\\A" + value + "(-|\\z)";
          case "^" -> "\\A" + value;
          case "$" -> value + "\\z";
          case "*" -> value;
          default -> "\\A" + value + "\\z";
        };
    String flag = part.group("flag");
    boolean caseless = flag == null ? CASELESS.contains(name) : flag.equalsIgnoreCase("i");
    String test = "[" + name + "~=" + (caseless ? "(?iu)" : "(?:)") + pattern + "]";
    return part.group("operator").equals("!") ? ":not(" + test + ")" : test;
  }

  private static String word(String pattern) {
    return "(^|\\s)" + pattern + "(\\s|$)";
  }

  /** A pattern for a CSS name or string, free of anything that jsoup's parser would read. */
  private static String literal(String css) {
    String bare = css.matches(QUOTED) ? css.substring(1, css.length() - 1) : css;
    return bare.replaceAll("\\\\(.)", "$1")
        .codePoints()
        .mapToObj(
            c -> Character.isLetterOrDigit(c) ? Character.toString(c) : "\\x{%x}".formatted(c))
        .collect(Collectors.joining());
  }
}
