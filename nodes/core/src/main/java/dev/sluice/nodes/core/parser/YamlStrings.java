package dev.sluice.nodes.core.parser;

import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Pattern;

/** Spells text in YAML: bare where that is safe, else in quotes, or as a block if it is long. */
final class YamlStrings {
  static final String INDENT = "  ";

  private static final int LINE_WIDTH = 80;
  private static final int MIN_WIDTH = 40;
  private static final String INDICATORS = " -?:,[]{}#&*!|=>'\"%@`";
  private static final String ESCAPED = "\0\007\b\t\n\013\f\r\033\"\\\u0085\u00a0\u2028\u2029";
  private static final String ESCAPES = "0abtnvfre\"\\N_LP";

  /** What readers of YAML 1.1 would not take for text. */
  private static final Set<String> OLD_KEYWORDS =
      Set.of(
          "y", "Y", "yes", "Yes", "YES", "on", "On", "ON", "n", "N", "no", "No", "NO", "off", "Off",
          "OFF", "<<");

  private static final Pattern BASE_SIXTY =
      Pattern.compile("[-+]?[0-9_]++(?::[0-9_]++)++(?:\\.[0-9_]*)?");

  private YamlStrings() {}

  static String key(String text) {
    return isPrintable(text, false) ? onOneLine(text) : doubleQuoted(text);
  }

  static String value(String text, int level) {
    if (!isPrintable(text, true)) {
      return doubleQuoted(text);
    }
    int depth = Math.max(1, level);
    int width = Math.max(MIN_WIDTH, LINE_WIDTH - depth * INDENT.length());
    if (text.indexOf('\n') < 0 && !isFoldable(text, width)) {
      return onOneLine(text);
    }
    return block(text, INDENT.repeat(depth), width);
  }

  private static boolean isPrintable(String text, boolean withLineBreaks) {
    for (int i = 0; i < text.length(); ) {
      int c = text.codePointAt(i);
      if (!isPrintable(c) && !(withLineBreaks && c == '\n')) {
        return false;
      }
      i += Character.charCount(c);
    }
    return true;
  }

  private static boolean isPrintable(int c) {
    if (c <= 0xA0) {
      return c >= ' ' && c <= '~';
    }
    boolean surrogate = c >= Character.MIN_SURROGATE && c <= Character.MAX_SURROGATE;
    return !surrogate && c != 0x2028 && c != 0x2029 && c != 0xFEFF && c != 0xFFFE && c != 0xFFFF;
  }

  private static String onOneLine(String text) {
    return isSafeBare(text) && meansText(text) ? text : "'" + text.replace("'", "''") + "'";
  }

  private static boolean isSafeBare(String text) {
    return !text.isEmpty()
        && INDICATORS.indexOf(text.charAt(0)) < 0
        && !text.endsWith(" ")
        && !text.endsWith(":")
        && !text.contains(": ")
        && !text.contains(" #")
        && !text.startsWith("... ");
  }

  private static boolean meansText(String text) {
    return YamlScalars.resolve(text) instanceof String
        && !OLD_KEYWORDS.contains(text)
        && !YamlScalars.looksLikeTimestamp(text)
        && !(text.indexOf(':') > 0 && BASE_SIXTY.matcher(text).matches());
  }

  private static String doubleQuoted(String text) {
    StringBuilder quoted = new StringBuilder("\"");
    text.codePoints().forEach(c -> appendEscaped(c, quoted));
    return quoted.append('"').toString();
  }

  private static void appendEscaped(int c, StringBuilder quoted) {
    int known = ESCAPED.indexOf(c);
    if (known >= 0) {
      quoted.append('\\').append(ESCAPES.charAt(known));
    } else if (isPrintable(c)) {
      quoted.appendCodePoint(c);
    } else {
      quoted.append(c <= 0xFF ? "\\x%02X".formatted(c) : "\\u%04X".formatted(c));
    }
  }

  private static boolean isFoldable(String line, int width) {
    return line.length() > width && !line.startsWith(" ");
  }

  private static String block(String text, String indent, int width) {
    List<String> lines = text.lines().toList();
    boolean folds = lines.stream().anyMatch(line -> isFoldable(line, width));
    StringBuilder block = new StringBuilder(folds ? ">" : "|").append(header(text, lines));
    boolean afterFlowingLine = false;
    for (String line : lines) {
      block.append('\n');
      if (line.isEmpty()) {
        continue;
      }
      boolean flows = folds && !line.startsWith(" ");
      if (flows && afterFlowingLine) {
        // A reader would fold a single break into a blank.
        block.append('\n');
      }
      block.append(indent).append(flows ? wrap(line, "\n" + indent, width) : line);
      afterFlowingLine = flows;
    }
    return block.toString();
  }

  /** Tells the indentation where it cannot be seen, and what becomes of the final line breaks. */
  private static String header(String text, List<String> lines) {
    String first = lines.stream().filter(line -> !line.isEmpty()).findFirst().orElse("");
    String indentation = first.startsWith(" ") ? String.valueOf(INDENT.length()) : "";
    if (!text.endsWith("\n")) {
      return indentation + "-";
    }
    return lines.get(lines.size() - 1).isEmpty() ? indentation + "+" : indentation;
  }

  /** Replaces a blank with a line break wherever the next word would not fit. */
  private static String wrap(String line, String lineBreak, int width) {
    StringJoiner wrapped = new StringJoiner(lineBreak);
    int start = 0;
    int gap = nextGap(line, 0);
    while (gap < line.length()) {
      int wordEnd = nextGap(line, gap + 1);
      if (wordEnd - start > width) {
        wrapped.add(line.substring(start, gap));
        start = gap + 1;
      }
      gap = wordEnd;
    }
    return wrapped.add(line.substring(start)).toString();
  }

  /** The next blank that a word follows, or the end. */
  private static int nextGap(String line, int from) {
    for (int i = from; i + 1 < line.length(); i++) {
      if (line.charAt(i) == ' ' && line.charAt(i + 1) != ' ') {
        return i;
      }
    }
    return line.length();
  }
}
