package dev.sluice.formats;

import dev.sluice.api.FlowException;
import dev.sluice.formats.spi.Input;
import java.io.EOFException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Locale;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipException;
import org.apache.commons.io.output.CloseShieldOutputStream;

/** Packs and unpacks the files whose names end in {@code .gz}, whatever their format. */
public final class Gzip {
  private static final String EXTENSION = ".gz";
  private static final int BUFFER_SIZE = 1 << 15;

  private Gzip() {}

  public static boolean isPacked(String fileName) {
    return fileName.toLowerCase(Locale.ROOT).endsWith(EXTENSION);
  }

  static String withoutExtension(String fileName) {
    int length = fileName.length() - (isPacked(fileName) ? EXTENSION.length() : 0);
    return fileName.substring(0, length);
  }

  /** The content of an input. */
  public static Input unpacked(Input input) {
    return isPacked(input.name()) ? new Unpacked(input) : input;
  }

  /** A stream for the content of a file. Closing it ends the content and leaves the file open. */
  public static OutputStream packing(String fileName, OutputStream file) throws IOException {
    OutputStream shielded = CloseShieldOutputStream.wrap(file);
    return isPacked(fileName) ? new GZIPOutputStream(shielded, BUFFER_SIZE) : shielded;
  }

  /** Words a failure to read. Broken packing is a fault of the data, which no retry mends. */
  public static FlowException cannotRead(Input input, IOException cause) {
    if (cause instanceof ZipException || cause instanceof EOFException) {
      String fault = cause instanceof EOFException ? "it ends too early" : cause.getMessage();
      return new FlowException("Cannot unpack " + input.name() + ": " + fault + ".", cause);
    }
    return FlowException.io("read", input.name(), cause);
  }

  private record Unpacked(Input packed) implements Input {
    @Override
    public String name() {
      return packed.name();
    }

    @Override
    public InputStream open() throws IOException {
      InputStream bytes = packed.open();
      try {
        return new GZIPInputStream(new NeverDry(bytes), BUFFER_SIZE);
      } catch (IOException e) {
        bytes.close();
        throw e;
      }
    }

    @Override
    public long size() {
      return packed.size();
    }
  }

  /**
   * Each append adds a gzip member, and the JDK looks for another member only if the stream says
   * that bytes are available, which it need not.
   */
  private static final class NeverDry extends FilterInputStream {
    NeverDry(InputStream bytes) {
      super(bytes);
    }

    @Override
    public int available() {
      return 1;
    }
  }
}
