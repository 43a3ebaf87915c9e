package dev.sluice.expressions;

import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.regex.Pattern;

/** Percent-encoding, of text in UTF-8. */
public final class Percent {
  private static final Pattern RESERVED = Pattern.compile("[^\\w.~!'()*-]+");
  private static final HexFormat ESCAPES = HexFormat.of().withPrefix("%").withUpperCase();

  private Percent() {}

  /** As {@code encodeURIComponent} does. */
  public static String encode(String text) {
    return encode(text, RESERVED);
  }

  /** Encodes only what a pattern finds. */
  public static String encode(String text, Pattern characters) {
    return characters
        .matcher(text)
        .replaceAll(found -> ESCAPES.formatHex(found.group().getBytes(StandardCharsets.UTF_8)));
  }
}
