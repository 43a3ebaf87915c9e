package dev.sluice.engine.rows;

import dev.sluice.api.FlowException;
import dev.sluice.api.rows.Batch;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Batches put aside: the first few in memory, the rest in a file that has no name. Not thread-safe.
 */
final class Spool implements AutoCloseable {
  private static final long IN_MEMORY_BYTES = 2 << 20;

  private final Path folder;
  private final BatchCodec codec = new BatchCodec();
  private final List<ByteBuffer> inMemory = new ArrayList<>();
  private long inMemoryBytes;
  private @Nullable FileChannel file;

  /** Where each batch on disk starts, and then where the next would. */
  private final List<Long> offsets = new ArrayList<>(List.of(0L));

  Spool(Path folder) {
    this.folder = folder;
  }

  /** The number of batches. */
  int size() {
    return inMemory.size() + offsets.size() - 1;
  }

  void add(Batch batch) {
    ByteBuffer bytes = codec.encode(batch);
    if (inMemoryBytes < IN_MEMORY_BYTES) {
      inMemoryBytes += bytes.remaining();
      inMemory.add(ByteBuffer.allocate(bytes.remaining()).put(bytes).flip());
      return;
    }
    try {
      FileChannel channel = file();
      while (bytes.hasRemaining()) {
        channel.write(bytes);
      }
      offsets.add(channel.position());
    } catch (IOException e) {
      throw FlowException.io("put rows aside in", folder, e);
    }
  }

  /** A new copy of a batch. */
  Batch get(int index) {
    if (index < inMemory.size()) {
      return BatchCodec.decode(inMemory.get(index).duplicate());
    }
    long start = offsets.get(index - inMemory.size());
    ByteBuffer bytes =
        ByteBuffer.allocate((int) (offsets.get(index - inMemory.size() + 1) - start));
    try {
      while (bytes.hasRemaining()) {
        if (file().read(bytes, start + bytes.position()) < 0) {
          throw new IOException("the file was cut short");
        }
      }
    } catch (IOException e) {
      throw FlowException.io("read rows back from", folder, e);
    }
    return BatchCodec.decode(bytes.flip());
  }

  private FileChannel file() throws IOException {
    if (file == null) {
      Path path = Files.createTempFile(Files.createDirectories(folder), "rows", ".spool");
      file =
          FileChannel.open(
              path,
              StandardOpenOption.READ,
              StandardOpenOption.WRITE,
              StandardOpenOption.DELETE_ON_CLOSE);
    }
    return file;
  }

  @Override
  public void close() {
    try {
      if (file != null) {
        file.close();
      }
    } catch (IOException e) {
      throw FlowException.io("remove rows from", folder, e);
    }
  }
}
