package dev.sluice.nodes.core.script;

import dev.sluice.api.FlowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** How a {@code Buffer} turns text into bytes and back. Like Node.js, it refuses no input. */
enum Encoding {
  UTF8("utf8", "utf-8"),
  UTF16LE("utf16le", "utf-16le", "ucs2", "ucs-2"),
  LATIN1("latin1", "binary"),
  ASCII("ascii"),
  HEX("hex"),
  BASE64("base64"),
  BASE64URL("base64url");

  private static final Map<String, Encoding> BY_NAME = byName();
  private static final Pattern NOT_BASE64 = Pattern.compile("=.*|[^A-Za-z0-9+/]", Pattern.DOTALL);

  private static final Pattern LONE_SURROGATE = Pattern.compile("\\p{Cs}");

  private final String names;

  Encoding(String... names) {
    this.names = String.join(" ", names);
  }

  private static Map<String, Encoding> byName() {
    Map<String, Encoding> byName = new HashMap<>();
    for (Encoding encoding : values()) {
      Arrays.stream(encoding.names.split(" ", -1)).forEach(name -> byName.put(name, encoding));
    }
    return byName;
  }

  static Optional<Encoding> find(String name) {
    return Optional.ofNullable(BY_NAME.get(name.toLowerCase(Locale.ROOT)));
  }

  static Encoding named(String name) {
    return find(name).orElseThrow(() -> new FlowException("Unknown encoding: " + name));
  }

  byte[] encode(String text) {
    return switch (this) {
      case UTF8 -> utf8(text);
      case UTF16LE -> codeUnits(text);
      case LATIN1, ASCII -> lowBytes(text);
      case HEX -> hexPrefix(text);
      case BASE64, BASE64URL -> base64(text);
    };
  }

  String decode(byte[] bytes) {
    return switch (this) {
      case UTF8 -> new String(bytes, StandardCharsets.UTF_8);
      case UTF16LE -> littleEndian(bytes).toString();
      case LATIN1 -> new String(bytes, StandardCharsets.ISO_8859_1);
      case ASCII -> sevenBits(bytes);
      case HEX -> HexFormat.of().formatHex(bytes);
      case BASE64 -> Base64.getEncoder().encodeToString(bytes);
      case BASE64URL -> Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
    };
  }

  /** Java would write a question mark for half a surrogate pair. */
  private static byte[] utf8(String text) {
    return LONE_SURROGATE.matcher(text).replaceAll("\uFFFD").getBytes(StandardCharsets.UTF_8);
  }

  private static byte[] codeUnits(String text) {
    byte[] bytes = new byte[text.length() * Character.BYTES];
    littleEndian(bytes).put(text);
    return bytes;
  }

  private static CharBuffer littleEndian(byte[] bytes) {
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).asCharBuffer();
  }

  private static byte[] lowBytes(String text) {
    byte[] bytes = new byte[text.length()];
    for (int i = 0; i < bytes.length; i++) {
      bytes[i] = (byte) text.charAt(i);
    }
    return bytes;
  }

  private static String sevenBits(byte[] bytes) {
    StringBuilder text = new StringBuilder(bytes.length);
    for (byte value : bytes) {
      text.append((char) (value & 0x7f));
    }
    return text.toString();
  }

  private static byte[] hexPrefix(String text) {
    int end = 0;
    while (end < text.length() && HexFormat.isHexDigit(text.charAt(end))) {
      end++;
    }
    return HexFormat.of().parseHex(text, 0, end / 2 * 2);
  }

  private static byte[] base64(String text) {
    String digits = NOT_BASE64.matcher(text.replace('-', '+').replace('_', '/')).replaceAll("");
    // One digit is less than a byte.
    return Base64.getDecoder()
        .decode(digits.length() % 4 == 1 ? digits.substring(0, digits.length() - 1) : digits);
  }
}
