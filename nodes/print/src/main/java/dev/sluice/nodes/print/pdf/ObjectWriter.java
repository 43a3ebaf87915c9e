package dev.sluice.nodes.print.pdf;

import dev.sluice.api.FlowException;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.UUID;

/** Writes the objects of a PDF file as they come. It remembers only where each one starts. */
final class ObjectWriter {
  /** The cross-reference table has ten digits for a position. */
  private static final long MAX_POSITION = 9_999_999_999L;

  private final OutputStream out;
  private long[] positions = new long[64];
  private int count;
  private long position;

  ObjectWriter(OutputStream out) {
    this.out = new BufferedOutputStream(out, 1 << 16);
  }

  /** Returns the first of some numbers for objects that are yet to be written. */
  int reserve(int objects) {
    int first = count + 1;
    count += objects;
    if (count >= positions.length) {
      positions = Arrays.copyOf(positions, count * 2);
    }
    return first;
  }

  void write(int number, CharSequence value) throws IOException {
    begin(number);
    print(value + "\nendobj\n");
  }

  int add(CharSequence value) throws IOException {
    int number = reserve(1);
    write(number, value);
    return number;
  }

  /** The entries are those of the stream's dictionary, except for its length. */
  void writeStream(int number, CharSequence entries, byte[] data) throws IOException {
    begin(number);
    print("<<" + entries + "/Length " + data.length + ">>\nstream\n");
    print(data);
    print("\nendstream\nendobj\n");
  }

  int addDeflated(String entries, byte[] deflated) throws IOException {
    int number = reserve(1);
    writeStream(number, entries + "/Filter/FlateDecode", deflated);
    return number;
  }

  private void begin(int number) throws IOException {
    if (position == 0) {
      // The second line tells programs that the file is binary.
      print("%PDF-1.7\n%âãÏÓ\n");
    }
    if (position > MAX_POSITION) {
      throw new FlowException("A PDF file cannot be larger than 10 GB. Use \"split\".");
    }
    positions[number] = position;
    print(number + " 0 obj\n");
  }

  void finish(int catalog, int info) throws IOException {
    long table = position;
    print("xref\n0 " + (count + 1) + "\n0000000000 65535 f \n");
    for (int number = 1; number <= count; number++) {
      String digits = Long.toString(positions[number]);
      print("0".repeat(10 - digits.length()) + digits + " 00000 n \n");
    }
    String id = "<" + UUID.randomUUID().toString().replace("-", "") + ">";
    print("trailer\n<</Size " + (count + 1) + "/ID[" + id + id + "]");
    print("/Root " + Syntax.reference(catalog) + "/Info " + Syntax.reference(info) + ">>\n");
    print("startxref\n" + table + "\n%%EOF\n");
    out.flush();
  }

  private void print(String text) throws IOException {
    print(text.getBytes(StandardCharsets.ISO_8859_1));
  }

  private void print(byte[] bytes) throws IOException {
    out.write(bytes);
    position += bytes.length;
  }
}
