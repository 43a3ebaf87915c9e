package dev.sluice.formats.spi;

import java.text.Normalizer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;

/** Column names as people type them. */
public final class Names {
  private static final Pattern PADDING = Pattern.compile("^[\\h\\v]+|(?<![\\h\\v])[\\h\\v]++$");

  private Names() {}

  public static String withoutPadding(String name) {
    return PADDING.matcher(name).replaceAll("");
  }

  /** The same for names that differ only in case, padding, or the way that accents are stored. */
  public static String key(String name) {
    String composed = Normalizer.normalize(name, Normalizer.Form.NFC);
    return withoutPadding(composed).toLowerCase(Locale.ROOT);
  }

  /**
   * For each wanted name its index among the available ones, or -1. The same spelling comes first,
   * then the same {@link #key}. No index is given twice.
   */
  public static int[] match(List<String> wanted, List<String> available) {
    if (wanted.isEmpty() || available.isEmpty()) {
      int[] none = new int[wanted.size()];
      Arrays.fill(none, -1);
      return none;
    }
    Map<String, Integer> bySpelling = new LinkedHashMap<>();
    for (int i = 0; i < available.size(); i++) {
      bySpelling.putIfAbsent(available.get(i), i);
    }
    int[] indexes = new int[wanted.size()];
    for (int i = 0; i < indexes.length; i++) {
      indexes[i] = Objects.requireNonNullElse(bySpelling.remove(wanted.get(i)), -1);
    }
    Map<String, Integer> byKey = new HashMap<>();
    bySpelling.forEach((name, index) -> byKey.putIfAbsent(key(name), index));
    for (int i = 0; i < indexes.length; i++) {
      if (indexes[i] < 0) {
        indexes[i] = Objects.requireNonNullElse(byKey.remove(key(wanted.get(i))), -1);
      }
    }
    return indexes;
  }
}
