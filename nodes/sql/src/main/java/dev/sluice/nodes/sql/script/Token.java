package dev.sluice.nodes.sql.script;

import java.util.Locale;

/**
 * A piece of SQL text.
 *
 * @param offset where it starts in the whole text
 */
record Token(Kind kind, String text, int offset) {
  /** Stands before the first token and after the last. */
  static final Token NONE = new Token(Kind.BLANK, "", 0);

  enum Kind {
    BLANK,
    COMMENT,
    /** A keyword, a bare name or digits. */
    WORD,
    /** A string or a quoted name. */
    QUOTED,
    SYMBOL,
    BRACES,
    /** The place of a value, in a {@linkplain Script#marked marked script}. */
    MARK
  }

  boolean isCode() {
    return kind != Kind.BLANK && kind != Kind.COMMENT;
  }

  /** A word in lower case or a symbol; otherwise empty. */
  String key() {
    return kind == Kind.WORD || kind == Kind.SYMBOL ? text.toLowerCase(Locale.ROOT) : "";
  }

  boolean is(String key) {
    return key().equals(key);
  }
}
