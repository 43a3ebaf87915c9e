package dev.sluice.formats.spi;

import dev.sluice.api.FlowException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.LineNumberReader;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Reader;
import java.io.Writer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;
import java.nio.charset.StandardCharsets;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.ReaderInputStream;

/** Turns bytes into text and back, and never replaces a character. */
public final class Encodings {
  private static final int BYTE_ORDER_MARK = 0xFEFF;

  /** A noncharacter, which no text holds. */
  private static final String INVALID = "\uFFFF";

  private Encodings() {}

  /** Text, and the encoding in which it is stored. */
  public record Decoded(Reader reader, Charset encoding, boolean hasMark) {}

  /** Text as bytes in UTF-8, and the encoding in which it is stored. */
  public record Recoded(InputStream bytes, Charset encoding, boolean hasMark) {}

  /** Opens an input, whose byte order mark overrules the encoding. */
  public static Decoded decode(Input input, Charset encoding) throws IOException {
    return decode(input, encoding, CodingErrorAction.REPORT);
  }

  /** Like {@link #decode}. What is stored in UTF-8 passes as it is, so the caller must check it. */
  public static Recoded toUtf8(Input input, Charset encoding) throws IOException {
    Stored stored = open(input, encoding);
    InputStream bytes =
        stored.encoding().equals(StandardCharsets.UTF_8)
            ? stored.bytes()
            : ReaderInputStream.builder()
                .setReader(stored.reader(CodingErrorAction.REPORT))
                .setCharsetEncoder(StandardCharsets.UTF_8.newEncoder())
                .get();
    return new Recoded(bytes, stored.encoding(), stored.hasMark());
  }

  private static Decoded decode(Input input, Charset encoding, CodingErrorAction onError)
      throws IOException {
    Stored stored = open(input, encoding);
    return new Decoded(stored.reader(onError), stored.encoding(), stored.hasMark());
  }

  /** The bytes after any byte order mark. */
  private record Stored(InputStream bytes, Charset encoding, boolean hasMark) {
    Reader reader(CodingErrorAction onError) {
      CharsetDecoder decoder =
          encoding
              .newDecoder()
              .replaceWith(INVALID)
              .onMalformedInput(onError)
              .onUnmappableCharacter(onError);
      return new InputStreamReader(bytes, decoder);
    }
  }

  private static Stored open(Input input, Charset encoding) throws IOException {
    InputStream bytes = input.open();
    try {
      BOMInputStream text =
          BOMInputStream.builder()
              .setInputStream(bytes)
              .setByteOrderMarks(
                  ByteOrderMark.UTF_8,
                  ByteOrderMark.UTF_16LE,
                  ByteOrderMark.UTF_16BE,
                  ByteOrderMark.UTF_32LE,
                  ByteOrderMark.UTF_32BE)
              .get();
      Charset actual = text.hasBOM() ? Charset.forName(text.getBOMCharsetName()) : encoding;
      return new Stored(text, actual, text.hasBOM());
    } catch (IOException e) {
      bytes.close();
      throw e;
    }
  }

  /** Words a failure to decode. A decoder reads ahead of the parser, so this looks for the line. */
  public static FlowException wrongEncoding(Input input, Charset encoding) throws IOException {
    Decoded decoded = decode(input, encoding, CodingErrorAction.REPLACE);
    try (var lines = new LineNumberReader(decoded.reader())) {
      long line = 1;
      for (int next = lines.read(); next >= 0 && next != INVALID.charAt(0); next = lines.read()) {
        line += next == '\n' ? 1 : 0;
      }
      return wrongEncoding(input.name() + ":" + line, decoded.encoding());
    }
  }

  public static FlowException wrongEncoding(String place, Charset encoding) {
    return new FlowException(
        place
            + ": the bytes are not text in "
            + encoding
            + ". Set \"encoding\" to the one that the file was saved in, such as "
            + (encoding.equals(StandardCharsets.UTF_8) ? "windows-1252 or UTF-16LE." : "UTF-8."));
  }

  /** An unbuffered writer, which has written the byte order mark if there is to be one. */
  public static Writer encode(OutputStream out, WriteSettings settings) throws IOException {
    Writer writer = new OutputStreamWriter(out, settings.encoding().newEncoder());
    // The encoder for UTF-16 writes a mark by itself.
    if (settings.byteOrderMark() && !settings.encoding().equals(StandardCharsets.UTF_16)) {
      writer.write(BYTE_ORDER_MARK);
    }
    return writer;
  }

  /** Whether an encoding has every character. */
  public static boolean isUnicode(Charset encoding) {
    return encoding.name().startsWith("UTF-");
  }
}
