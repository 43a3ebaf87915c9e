package dev.sluice.expressions;

import java.util.regex.Pattern;

/** What counts as a blank. Text from a web page holds non-breaking and zero-width spaces. */
final class Blanks {
  /** Text in quotes, or a regular expression after =~. */
  private static final Pattern QUOTED =
      Pattern.compile(
          "`[^`]*+`|'(?:\\\\.|[^'\\\\])*+'|\"(?:\\\\.|[^\"\\\\])*+\"|(?<==~)\\h*/(?:\\\\.|[^/\\\\])*+/");

  private Blanks() {}

  static boolean isBlank(char character) {
    return Character.isWhitespace(character)
        || Character.isSpaceChar(character)
        || character == '\u200b'
        || character == '\ufeff';
  }

  static String trim(String text) {
    return trimEnd(text.substring(skip(text, 0)));
  }

  static String trimEnd(String text) {
    int end = text.length();
    while (end > 0 && isBlank(text.charAt(end - 1))) {
      end--;
    }
    return text.substring(0, end);
  }

  /** Code at its full length, with every blank outside its quotes as a plain one. */
  static String plainOutsideQuotes(String code) {
    String bare = withoutQuoted(code);
    StringBuilder plain = new StringBuilder(code);
    for (int i = 0; i < bare.length(); i++) {
      if (isBlank(bare.charAt(i))) {
        plain.setCharAt(i, ' ');
      }
    }
    return plain.toString();
  }

  /** JSONPath or JSONata at its full length, with what is quoted blotted out. */
  static String withoutQuoted(String code) {
    return QUOTED.matcher(code).replaceAll(quoted -> "_".repeat(quoted.group().length()));
  }

  /** The first position, from the one given, that holds no blank. */
  static int skip(String text, int from) {
    int position = from;
    while (position < text.length() && isBlank(text.charAt(position))) {
      position++;
    }
    return position;
  }
}
