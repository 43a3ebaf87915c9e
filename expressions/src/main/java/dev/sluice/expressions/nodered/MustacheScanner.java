package dev.sluice.expressions.nodered;

import dev.sluice.api.option.OptionException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Splits a Mustache template into text and tags, and removes the lines that only hold tags. */
final class MustacheScanner {
  private static final String SIGILS = "#^/>{&=!";

  enum Kind {
    TEXT,
    ESCAPED,
    RAW,
    SECTION,
    INVERTED,
    END,
    /** A comment, a partial or a change of delimiters. */
    SILENT
  }

  record Token(Kind kind, String text, int offset) {
    boolean printsNothing() {
      return kind == Kind.TEXT
          ? JavaScript.trim(text).isEmpty()
          : kind != Kind.ESCAPED && kind != Kind.RAW;
    }
  }

  private final String source;
  private final List<Token> tokens = new ArrayList<>();
  private final List<Token> line = new ArrayList<>();
  private String open = "{{";
  private String close = "}}";
  private int position;

  private MustacheScanner(String source) {
    this.source = source;
  }

  static List<Token> tokens(String source) {
    MustacheScanner scanner = new MustacheScanner(source);
    while (scanner.position < source.length()) {
      int tag = source.indexOf(scanner.open, scanner.position);
      scanner.readText(tag < 0 ? source.length() : tag);
      if (tag >= 0) {
        scanner.readTag();
      }
    }
    scanner.endLine();
    return scanner.tokens;
  }

  private void readText(int end) {
    for (int i = position; i < end; i++) {
      boolean endsLine = source.charAt(i) == '\n';
      if (endsLine || i == end - 1) {
        line.add(new Token(Kind.TEXT, source.substring(position, i + 1), position));
        position = i + 1;
      }
      if (endsLine) {
        endLine();
      }
    }
  }

  private void endLine() {
    boolean hasTag = line.stream().anyMatch(token -> token.kind != Kind.TEXT);
    if (hasTag && line.stream().allMatch(Token::printsNothing)) {
      line.removeIf(token -> token.kind == Kind.TEXT);
    }
    tokens.addAll(line);
    line.clear();
  }

  private void readTag() {
    int start = position;
    position += open.length();
    while (position < source.length() && Character.isWhitespace(source.charAt(position))) {
      position++;
    }
    boolean hasSigil = position < source.length() && SIGILS.indexOf(source.charAt(position)) >= 0;
    char sigil = hasSigil ? source.charAt(position++) : ' ';
    String ending = sigil == '{' ? "}" + close : close;
    int end = source.indexOf(ending, position);
    if (end < 0) {
      throw new OptionException(start, "A tag is not closed. End it with " + ending + ".");
    }
    String name = JavaScript.trim(source.substring(position, end));
    position = end + ending.length();
    line.add(new Token(kindOf(sigil), name, start));
    if (sigil == '=') {
      changeDelimiters(name, start);
    }
  }

  private static Kind kindOf(char sigil) {
    return switch (sigil) {
      case ' ' -> Kind.ESCAPED;
      case '{', '&' -> Kind.RAW;
      case '#' -> Kind.SECTION;
      case '^' -> Kind.INVERTED;
      case '/' -> Kind.END;
      default -> Kind.SILENT;
    };
  }

  private void changeDelimiters(String tag, int offset) {
    Matcher pair = Pattern.compile("([^\\s=]+)\\s+([^\\s=]+)\\s*=").matcher(tag);
    if (!pair.matches()) {
      throw new OptionException(offset, "Write new delimiters as in {{=[[ ]]=}}.");
    }
    open = pair.group(1);
    close = pair.group(2);
  }
}
