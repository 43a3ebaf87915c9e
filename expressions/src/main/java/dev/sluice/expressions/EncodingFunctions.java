package dev.sluice.expressions;

import dev.sluice.api.value.Values;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.apache.commons.text.StringEscapeUtils;
import org.jspecify.annotations.Nullable;

/** Functions that spell text for another language, and back. */
final class EncodingFunctions {
  enum Language {
    JSON,
    XML,
    CSV,
    HTML
  }

  private static final Pattern LINE_BREAKS = Pattern.compile("\\s+");

  private EncodingFunctions() {}

  @Builtin(
      signature = "ESCAPE(text, language?)",
      help = "Escapes text for `JSON` (the default), `XML`, `CSV` or `HTML`.",
      examples = {
        "ESCAPE('<h1>', 'HTML') -> \"&lt;h1&gt;\"",
        "ESCAPE('a,b', 'CSV') -> \"\\\"a,b\\\"\""
      })
  static String escape(String text, @Nullable Language language) {
    return switch (Objects.requireNonNullElse(language, Language.JSON)) {
      case JSON -> StringEscapeUtils.escapeJson(text);
      case XML -> StringEscapeUtils.escapeXml10(text);
      case CSV -> StringEscapeUtils.escapeCsv(text);
      // An apostrophe may end an attribute.
      case HTML -> StringEscapeUtils.escapeHtml4(text).replace("'", "&#39;");
    };
  }

  @Builtin(
      signature = "UNESCAPE(text, language?)",
      help = "Undoes `ESCAPE`.",
      examples = "UNESCAPE('&lt;h1&gt;', 'XML') -> \"<h1>\"")
  static String unescape(String text, @Nullable Language language) {
    try {
      return switch (Objects.requireNonNullElse(language, Language.JSON)) {
        case JSON -> StringEscapeUtils.unescapeJson(text);
        case XML -> StringEscapeUtils.unescapeXml(text);
        case CSV -> StringEscapeUtils.unescapeCsv(text);
        case HTML -> StringEscapeUtils.unescapeHtml4(text);
      };
    } catch (IllegalArgumentException e) {
      throw new BadValue(text, "holds an escape that names no character.");
    }
  }

  @Builtin(
      signature = "UNESCAPEJSON(text)",
      help = "Removes one level of JSON's escapes. The result is still text.",
      examples = "UNESCAPEJSON('a\\\\/b') -> \"a/b\"")
  static String unescapeJson(String text) {
    return unescape(text, Language.JSON);
  }

  @Builtin(
      signature = "BASEENCODE(text, charset?)",
      help = "Text or bytes in Base64.",
      examples = "BASEENCODE('xpto') -> \"eHB0bw==\"")
  static String baseEncode(Object value, @Nullable Charset charset) {
    return Base64.getEncoder().encodeToString(bytes(value, charset));
  }

  @Builtin(
      signature = "BASEDECODE(text, charset?)",
      help = "Undoes `BASEENCODE` for text.",
      examples = "BASEDECODE('eHB0bw==') -> \"xpto\"")
  static String baseDecode(String text, @Nullable Charset charset) {
    return decode(Base64.getDecoder(), text, charset);
  }

  @Builtin(
      signature = "BASEURLENCODE(text, charset?)",
      help = "Text or bytes in the Base64 of URLs, without padding.",
      examples = "BASEURLENCODE('xpto') -> \"eHB0bw\"")
  static String baseUrlEncode(Object value, @Nullable Charset charset) {
    return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes(value, charset));
  }

  @Builtin(
      signature = "BASEURLDECODE(text, charset?)",
      help = "Undoes `BASEURLENCODE` for text.",
      examples = "BASEURLDECODE('eHB0bw') -> \"xpto\"")
  static String baseUrlDecode(String text, @Nullable Charset charset) {
    return decode(Base64.getUrlDecoder(), text, charset);
  }

  @Builtin(
      signature = "URIENCODE(text, charset?)",
      help = "Text as one part of a URL's path or query.",
      examples = "URIENCODE('a:/b c') -> \"a%3A%2Fb%20c\"")
  static String uriEncode(String text, @Nullable Charset charset) {
    // Latin-1 maps each byte to one character, and bytes() refuses what the charset lacks.
    String octets = new String(bytes(text, charset), StandardCharsets.ISO_8859_1);
    return URLEncoder.encode(octets, StandardCharsets.ISO_8859_1).replace("+", "%20");
  }

  @Builtin(
      signature = "URIDECODE(text, charset?)",
      help = "Undoes `URIENCODE`. A plus sign is a blank, as in a query.",
      examples = "URIDECODE('a%3A%2Fb+c') -> \"a:/b c\"")
  static String uriDecode(String text, @Nullable Charset charset) {
    try {
      return URLDecoder.decode(text, orUtf8(charset));
    } catch (IllegalArgumentException e) {
      throw new BadValue(text, "has a % without two hexadecimal digits after it.");
    }
  }

  @Builtin(
      signature = "IDENTIFIER(names...)",
      help =
          "In SQL, the quoted name of a table or column instead of a bound value. Several names are joined by dots. Null is an error.",
      examples = "TOSTRING(IDENTIFIER('shop', 'orders')) -> \"shop.orders\"")
  static SqlIdentifier identifier(@Nullable String... names) {
    for (String name : names) {
      if (name == null || name.isEmpty()) {
        throw new BadValue(name, "is not a name. Check the reference, or give a DEFAULT.");
      }
    }
    return new SqlIdentifier(List.of(names));
  }

  // These values are often credentials, so no error shows them.
  private static byte[] bytes(Object value, @Nullable Charset charset) {
    if (value instanceof byte[] bytes) {
      return bytes;
    }
    try {
      ByteBuffer encoded = orUtf8(charset).newEncoder().encode(CharBuffer.wrap(Values.text(value)));
      byte[] bytes = new byte[encoded.remaining()];
      encoded.get(bytes);
      return bytes;
    } catch (CharacterCodingException e) {
      throw new BadValue("the text has a character that " + orUtf8(charset) + " lacks.");
    }
  }

  private static String decode(Base64.Decoder decoder, String text, @Nullable Charset charset) {
    try {
      byte[] bytes = decoder.decode(LINE_BREAKS.matcher(text).replaceAll(""));
      return orUtf8(charset).newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    } catch (IllegalArgumentException e) {
      throw new BadValue("the text is not Base64 (" + e.getMessage() + ").");
    } catch (CharacterCodingException e) {
      throw new BadValue("the bytes are not " + orUtf8(charset) + " text. Give their charset.");
    }
  }

  private static Charset orUtf8(@Nullable Charset charset) {
    return Objects.requireNonNullElse(charset, StandardCharsets.UTF_8);
  }
}
