package dev.sluice.server.body;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.function.Consumer;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.util.thread.Invocable;

/** Gathers a request's body as it arrives. Memory follows what has come, not what was announced. */
public final class BodyReader implements Invocable.Task {
  private static final byte[] NONE = {};

  private final Request request;
  private final int limit;
  private final Consumer<byte[]> then;
  private final Consumer<Refusal> otherwise;
  private byte[] bytes = NONE;
  private int size;

  private BodyReader(
      Request request, int limit, Consumer<byte[]> then, Consumer<Refusal> otherwise) {
    this.request = request;
    this.limit = limit;
    this.then = then;
    this.otherwise = otherwise;
  }

  /** Calls one of the two back, now or later, on a thread that must not wait. */
  public static void read(
      Request request, int limit, Consumer<byte[]> then, Consumer<Refusal> otherwise) {
    if (request.getLength() > limit) {
      otherwise.accept(Refusal.tooLarge(limit));
    } else {
      new BodyReader(request, limit, then, otherwise).run();
    }
  }

  @Override
  public void run() {
    try {
      if (!readArrived()) {
        request.demand(this);
        return;
      }
    } catch (Refusal refusal) {
      otherwise.accept(refusal);
      return;
    } catch (OutOfMemoryError e) {
      bytes = NONE;
      otherwise.accept(Refusal.outOfMemory());
      return;
    }
    then.accept(bytes);
  }

  /** Returns whether the body is whole. */
  private boolean readArrived() {
    for (Content.Chunk chunk = request.read(); chunk != null; chunk = request.read()) {
      if (Content.Chunk.isFailure(chunk)) {
        throw Refusal.invalid("The body did not arrive whole.");
      }
      boolean last = chunk.isLast();
      try {
        append(chunk.getByteBuffer());
      } finally {
        chunk.release();
      }
      if (last) {
        bytes = size == bytes.length ? bytes : Arrays.copyOf(bytes, size);
        return true;
      }
    }
    return false;
  }

  private void append(ByteBuffer more) {
    int count = more.remaining();
    if (count > limit - size) {
      throw Refusal.tooLarge(limit);
    }
    if (size + count > bytes.length) {
      long most = request.getLength() < 0 ? limit : request.getLength();
      bytes = Arrays.copyOf(bytes, (int) Math.max(size + count, Math.min(most, 4L * size)));
    }
    more.get(bytes, size, count);
    size += count;
  }

  @Override
  public InvocationType getInvocationType() {
    return InvocationType.NON_BLOCKING;
  }
}
