package dev.sluice.expressions;

import org.jspecify.annotations.Nullable;

/** Functions on text. */
final class TextFunctions {
  private TextFunctions() {}

  @Builtin(signature = "CONCAT(texts...)", help = "Joins texts. Null counts as empty.")
  static String concat(@Nullable String... texts) {
    StringBuilder joined = new StringBuilder();
    for (String text : texts) {
      joined.append(text == null ? "" : text);
    }
    return joined.toString();
  }
}
