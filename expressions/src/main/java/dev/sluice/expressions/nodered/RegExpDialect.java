package dev.sluice.expressions.nodered;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Respells what JavaScript's regular expressions write or mean differently from Java's. */
final class RegExpDialect {
  private static final String BLANKS = "\\t-\\r\\p{Z}\\uFEFF";
  private static final String IN_LINE = "[^\\n\\r\\u2028\\u2029]";
  private static final String ANYTHING = "[\\x{0}-\\x{10FFFF}]";
  private static final String WORD_EDGE = "(?:(?<=\\w)(?!\\w)|(?<!\\w)(?=\\w))";
  private static final Pattern REPETITION = Pattern.compile("\\d+,?\\d*}");
  private static final Pattern GROUP_NAME = Pattern.compile("\\??<([^=!>][^>]*)>");
  private static final Pattern CODE =
      Pattern.compile("x\\p{XDigit}{2}|u\\p{XDigit}{4}|c\\p{Alpha}");
  private static final Pattern BRACED = Pattern.compile("\\{[^}]+}");

  private final String source;
  private final String flags;
  private final StringBuilder java = new StringBuilder();
  private final List<String> groupNames = new ArrayList<>();
  private int position;
  private boolean inClass;

  RegExpDialect(String source, String flags) {
    this.source = source;
    this.flags = flags;
    while (position < source.length()) {
      char next = source.charAt(position++);
      if (next == '\\' && position < source.length()) {
        java.append(escaped());
      } else {
        java.append(inClass ? inClass(next) : outsideClass(next));
      }
    }
  }

  String inJava() {
    return java.toString();
  }

  /** The name of each capturing group, empty where it has none. Java allows fewer names. */
  List<String> groupNames() {
    return groupNames;
  }

  private String inClass(char character) {
    inClass = character != ']';
    return character == '[' || character == '&' ? "\\" + character : String.valueOf(character);
  }

  private String outsideClass(char character) {
    boolean multiline = flags.contains("m");
    return switch (character) {
      case '.' -> flags.contains("s") ? ANYTHING : IN_LINE;
      case '^' -> multiline ? "(?<!" + IN_LINE + ")" : "^";
      case '$' -> multiline ? "(?!" + IN_LINE + ")" : "\\z";
      case '{' -> ahead(REPETITION) == null ? "\\{" : "{";
      case '[' -> openClass();
      case '(' -> openGroup();
      default -> String.valueOf(character);
    };
  }

  private String openClass() {
    if (skip("]")) {
      return "(?!)";
    }
    if (skip("^]")) {
      return ANYTHING;
    }
    inClass = true;
    return "[";
  }

  private String openGroup() {
    if (!source.startsWith("?", position)) {
      groupNames.add("");
      return "(";
    }
    Matcher name = take(GROUP_NAME);
    if (name != null) {
      groupNames.add(name.group(1));
    }
    return "(";
  }

  private String escaped() {
    Matcher code = take(CODE);
    if (code != null) {
      return "\\"
          + (code.group().startsWith("c")
              ? "c" + code.group().substring(1).toUpperCase(Locale.ROOT)
              : code.group());
    }
    char character = source.charAt(position++);
    return switch (character) {
      case 'd', 'D', 'w', 'W', 'f', 'n', 'r', 't' -> "\\" + character;
      case 's' -> "[" + BLANKS + "]";
      case 'S' -> "[^" + BLANKS + "]";
      case 'b' -> inClass ? "\\x08" : WORD_EDGE;
      case 'B' -> inClass ? "B" : "(?!" + WORD_EDGE + ")";
      case 'v' -> "\\x0B";
      case '0' -> "\\x00";
      case 'k' -> backReference();
      case 'p', 'P', 'u' -> unicode(character);
      default -> Character.isLetter(character) ? String.valueOf(character) : "\\" + character;
    };
  }

  private String backReference() {
    Matcher name = take(GROUP_NAME);
    return name == null ? "k" : "(?:\\" + (groupNames.indexOf(name.group(1)) + 1) + ")";
  }

  private String unicode(char letter) {
    Matcher braced = flags.contains("u") ? take(BRACED) : null;
    if (braced == null) {
      return String.valueOf(letter);
    }
    return "\\" + (letter == 'u' ? 'x' : letter) + braced.group();
  }

  private boolean skip(String text) {
    boolean found = source.startsWith(text, position);
    if (found) {
      position += text.length();
    }
    return found;
  }

  private @Nullable Matcher ahead(Pattern pattern) {
    Matcher matcher = pattern.matcher(source).region(position, source.length());
    return matcher.lookingAt() ? matcher : null;
  }

  private @Nullable Matcher take(Pattern pattern) {
    Matcher matcher = ahead(pattern);
    if (matcher != null) {
      position = matcher.end();
    }
    return matcher;
  }
}
