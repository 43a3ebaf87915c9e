package dev.sluice.nodes.sql.script;

import dev.sluice.api.option.Expression;
import dev.sluice.api.option.OptionException;
import dev.sluice.expressions.Template;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Double braces as SQL has them. */
final class Braces {
  /** How a reference or a call starts, and no array of PostgreSQL's is likely to. */
  private static final Pattern LIKE_EXPRESSION =
      Pattern.compile(
          "\\{\\{(?:\\h++[A-Za-z$]\\w*+[.(\\[]"
              + "|\\h*+(?:\\$[.\\[]|[A-Z_]++\\("
              + "|(?:message|msg|item|param|global|env|metadata|session)(?:[.\\[]|\\h*+}})))");

  private Braces() {}

  static Expression parse(Token braces) {
    try {
      return Template.parse(braces.text()).expressions().get(0);
    } catch (OptionException mistake) {
      throw new OptionException(braces.offset() + mistake.offset(), mistake.getMessage());
    }
  }

  static void refuseInQuotes(Token quoted) {
    Matcher braces = LIKE_EXPRESSION.matcher(quoted.text());
    if (!braces.find()) {
      return;
    }
    String remedy =
        switch (quoted.text().charAt(0)) {
          case '"', '`', '[' -> "Remove the quotes. For a name, write {{ IDENTIFIER(...) }}.";
          case '$' -> "Pass the value to the body as an argument.";
          default -> "Remove the quotes. To join text, write {{ CONCAT(\"%\", param.x, \"%\") }}.";
        };
    throw new OptionException(
        quoted.offset() + braces.start(),
        "Double braces in SQL are bound values, so they cannot stand inside quotes. " + remedy);
  }
}
