package dev.sluice.nodes.files.nodered;

import dev.sluice.api.option.OptionException;
import dev.sluice.api.value.Values;
import java.nio.charset.Charset;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/** Finds Java's character sets by Node-RED's names, in which case and punctuation do not count. */
final class CharsetNames {
  /** Node-RED takes the East Asian names for Microsoft's larger sets. */
  private static final Map<String, String> ALIASES =
      Map.ofEntries(
          Map.entry("ucs2", "utf16le"),
          Map.entry("binary", "iso88591"),
          Map.entry("shiftjis", "windows31j"),
          Map.entry("gb2312", "gbk"),
          Map.entry("euccn", "gbk"),
          Map.entry("ksc5601", "windows949"),
          Map.entry("euckr", "windows949"),
          Map.entry("big5", "big5hkscs"),
          Map.entry("cp874", "windows874"),
          Map.entry("macintosh", "macroman"),
          Map.entry("maccenteuro", "maccentraleurope"));

  private static final Map<String, Charset> KNOWN = index();

  private CharsetNames() {}

  static Charset find(String name) {
    String key = keyOf(name);
    Charset charset = KNOWN.get(ALIASES.getOrDefault(key, key));
    if (charset == null) {
      throw new OptionException(
          Values.describe(name) + " is no known encoding. Write one such as utf8 or cp1252.");
    }
    return charset;
  }

  private static Map<String, Charset> index() {
    Map<String, Charset> known = new HashMap<>();
    for (Charset charset : Charset.availableCharsets().values()) {
      if (charset.canEncode()) {
        known.put(keyOf(charset.name()), charset);
        charset.aliases().forEach(alias -> known.putIfAbsent(keyOf(alias), charset));
      }
    }
    return known;
  }

  private static String keyOf(String name) {
    return name.toLowerCase(Locale.ROOT).replaceAll("^x-|[^a-z0-9]", "");
  }
}
