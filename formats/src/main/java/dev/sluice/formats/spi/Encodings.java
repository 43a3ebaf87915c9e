package dev.sluice.formats.spi;

import dev.sluice.api.FlowException;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Reader;
import java.io.Writer;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.ReaderInputStream;

/** Turns bytes into text and back, and never replaces a character. */
public final class Encodings {
  private static final int BYTE_ORDER_MARK = 0xFEFF;

  private static final int SMALL_FILE_BYTES = 2048;

  private Encodings() {}

  /** Text, and the encoding in which it is stored. */
  public record Decoded(Reader reader, Charset encoding, boolean hasMark) {}

  /** Text as bytes, and the encoding in which it is stored. */
  public record Recoded(InputStream bytes, Charset encoding, boolean hasMark) {}

  /** Opens an input, whose byte order mark overrules the encoding. */
  public static Decoded decode(Input input, Charset encoding) throws IOException {
    Recoded stored = skipMark(input, encoding);
    return new Decoded(reader(stored), stored.encoding(), stored.hasMark());
  }

  /** Like {@link #decode}, for a parser that decodes UTF-8 as it goes. */
  public static Recoded toUtf8(Input input, Charset encoding) throws IOException {
    Recoded stored = skipMark(input, encoding);
    if (stored.encoding().equals(StandardCharsets.UTF_8)) {
      return stored;
    }
    InputStream utf8 =
        ReaderInputStream.builder()
            .setReader(reader(stored))
            .setCharsetEncoder(StandardCharsets.UTF_8.newEncoder())
            .get();
    return new Recoded(utf8, stored.encoding(), stored.hasMark());
  }

  private static Reader reader(Recoded stored) {
    return new InputStreamReader(stored.bytes(), stored.encoding().newDecoder());
  }

  private static Recoded skipMark(Input input, Charset encoding) throws IOException {
    // The mark is read a byte at a time. Larger reads go past the buffer.
    InputStream bytes = new BufferedInputStream(input.open(), SMALL_FILE_BYTES);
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
      return new Recoded(text, actual, text.hasBOM());
    } catch (IOException e) {
      bytes.close();
      throw e;
    }
  }

  /** Where a decoder has failed ahead of the parser, which cannot tell the line. */
  public static FlowException wrongEncoding(Input input, Charset encoding) {
    return wrongEncoding(input.name(), encoding);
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
