package dev.sluice.nodes.print.template;

import java.text.Normalizer;
import java.util.regex.Pattern;

/** What is done to CSS before the layout reads it. */
public final class Css {
  private static final Pattern BREAK =
      Pattern.compile(
          "(?<![-\\w])break-(before|after|inside)\\s*:\\s*(page|avoid-page|avoid|left|right)(?![-\\w])");
  private static final Pattern WRAP = Pattern.compile("(?<![-\\w])overflow-wrap(?=\\s*:)");

  /** Enough for a colour, a length or a word, and too little to end a value or start a function. */
  private static final Pattern UNSAFE = Pattern.compile("[^\\p{L}\\p{N} #%._-]");

  private Css() {}

  /** Spells properties by the older names that the layout knows. */
  public static String withOlderNames(String css) {
    String breaks =
        BREAK.matcher(css).replaceAll(rule -> "page-break-$1: " + olderBreak(rule.group(2)));
    return WRAP.matcher(breaks).replaceAll("word-wrap");
  }

  private static String olderBreak(String value) {
    return switch (value) {
      case "page" -> "always";
      case "avoid-page" -> "avoid";
      default -> value;
    };
  }

  static String escape(String value) {
    String composed = Normalizer.normalize(value, Normalizer.Form.NFC);
    return UNSAFE
        .matcher(composed)
        .replaceAll(unsafe -> "\\\\" + Integer.toHexString(unsafe.group().codePointAt(0)) + " ");
  }
}
