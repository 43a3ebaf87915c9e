package dev.sluice.nodes.network.client;

import dev.sluice.api.FlowException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.eclipse.jetty.client.Response;

/** Gathers an answer's body, on the heap and up to a limit. */
final class Download implements Response.ContentListener {
  private static final int MAX_MEGABYTES = 512;
  static final int MAX_BYTES = MAX_MEGABYTES << 20;

  private byte[] bytes = {};
  private int size;

  static FlowException tooLarge() {
    return new FlowException(
        "the answer is larger than " + MAX_MEGABYTES + " MB. Ask for it in pages");
  }

  @Override
  public void onContent(Response response, ByteBuffer content) {
    int count = content.remaining();
    if (size + count > bytes.length) {
      grow(size + count, response.getHeaders().getLongField("Content-Length"));
    }
    content.get(bytes, size, count);
    size += count;
  }

  /** Memory follows what has come, but ends at the length that was announced, if any was. */
  private void grow(int needed, long announced) {
    if (needed > MAX_BYTES || announced > MAX_BYTES) {
      throw tooLarge();
    }
    long most = announced < 0 ? MAX_BYTES : announced;
    try {
      bytes = Arrays.copyOf(bytes, (int) Math.max(needed, Math.min(most, 2L * size)));
    } catch (OutOfMemoryError e) {
      throw new FlowException("there is no memory for the answer. Ask for it in pages", e);
    }
  }

  byte[] bytes() {
    return size == bytes.length ? bytes : Arrays.copyOf(bytes, size);
  }
}
