package dev.sluice.api.http;

import dev.sluice.api.FlowException;
import dev.sluice.api.value.Values;
import java.util.Locale;

/** A header that cannot be taken for two, whatever it was made from. */
public record Header(String name, String value) {
  private static final String NAME_SIGNS = "!#$%&'*+-.^_`|~";

  public Header {
    if (!isToken(name)) {
      throw new FlowException(
          Values.describe(name) + " cannot be a header's name. Use letters, digits and hyphens.");
    }
    for (int i = 0; i < value.length(); i++) {
      char c = value.charAt(i);
      if ((c < ' ' && c != '\t') || c == 0x7f || c > 0xff) {
        throw new FlowException(
            String.format(
                Locale.ROOT,
                "The header \"%s\" cannot hold the character U+%04X. Encode its value, as encodeURIComponent does.",
                name,
                (int) c));
      }
    }
  }

  /** Whether text may name a header or a cookie. */
  public static boolean isToken(String text) {
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c > 'z'
          ? c != '|' && c != '~'
          : !Character.isLetterOrDigit(c) && NAME_SIGNS.indexOf(c) < 0) {
        return false;
      }
    }
    return !text.isEmpty();
  }

  public boolean is(String otherName) {
    return name.equalsIgnoreCase(otherName);
  }
}
