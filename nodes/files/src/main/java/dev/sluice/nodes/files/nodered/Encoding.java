package dev.sluice.nodes.files.nodered;

import dev.sluice.api.FlowException;
import dev.sluice.api.value.Values;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PushbackReader;
import java.io.Reader;
import java.io.StringReader;
import java.nio.charset.Charset;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** How text and a file's bytes turn into each other, under the names that Node-RED offers. */
sealed interface Encoding {
  String NONE = "none";
  String HELP =
      "The encoding of text: `none` for UTF-8, a name such as `cp1252` or `Shift_JIS`, or `base64`"
          + " or `hex` for text that spells the file's bytes.";

  byte[] encode(String text);

  /** The text of a stream, which closing the reader closes. May block. */
  Reader decode(InputStream in) throws IOException;

  static Encoding fromOption(@Nullable Object option) {
    String name = Values.text(option);
    return switch (name.toLowerCase(Locale.ROOT)) {
      case NONE -> new Characters(StandardCharsets.UTF_8, true);
      case "base64" -> Digits.BASE64;
      case "hex" -> Digits.HEX;
      default -> new Characters(CharsetNames.find(name), false);
    };
  }

  /** A character set. */
  record Characters(Charset charset, boolean keepsByteOrderMark) implements Encoding {
    @Override
    public byte[] encode(String text) {
      if (!charset.contains(StandardCharsets.UTF_8)) {
        requireEncodable(text);
      }
      return text.getBytes(charset);
    }

    private void requireEncodable(String text) {
      CharsetEncoder encoder = charset.newEncoder();
      if (!encoder.canEncode(text)) {
        String lacking =
            text.codePoints()
                .mapToObj(Character::toString)
                .filter(character -> !encoder.canEncode(character))
                .findFirst()
                .orElse(text);
        throw new FlowException(
            charset + " has no " + Values.describe(lacking) + ". Choose the encoding utf8.");
      }
    }

    @Override
    public Reader decode(InputStream in) throws IOException {
      PushbackReader reader = new PushbackReader(new InputStreamReader(in, charset));
      int first = reader.read();
      if (first >= 0 && (first != '\uFEFF' || keepsByteOrderMark)) {
        reader.unread(first);
      }
      return reader;
    }
  }

  /** Bytes that are spelt out. */
  enum Digits implements Encoding {
    BASE64,
    HEX;

    @Override
    public byte[] encode(String text) {
      String digits = text.replaceAll("\\s", "");
      try {
        return this == HEX
            ? HexFormat.of().parseHex(digits)
            : Base64.getDecoder().decode(digits.replace('-', '+').replace('_', '/'));
      } catch (IllegalArgumentException e) {
        throw new FlowException(
            "The payload is not " + name().toLowerCase(Locale.ROOT) + ". Choose another encoding.");
      }
    }

    @Override
    public Reader decode(InputStream in) throws IOException {
      try (in) {
        byte[] bytes = FileIn.readWhole(in);
        return new StringReader(
            this == HEX
                ? HexFormat.of().formatHex(bytes)
                : Base64.getEncoder().encodeToString(bytes));
      }
    }
  }
}
