package dev.sluice.api.transaction;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Lets one writer at a time add to a file, among all threads and all processes of Sluice. */
public final class AppendLock {
  /** The operating system's lock keeps out other processes, but not this one's threads. */
  private static final Object THREADS = new Object();

  private AppendLock() {}

  /** What is done to the open file. */
  public interface Writing {
    void to(FileChannel file) throws IOException;
  }

  /** Opens a regular file, which is made if it is missing, and holds it while it is written. */
  public static void hold(Path file, Writing writing, OpenOption... modes) throws IOException {
    Set<OpenOption> options = new HashSet<>(List.of(modes));
    options.add(StandardOpenOption.CREATE);
    synchronized (THREADS) {
      try (FileChannel channel = FileChannel.open(file, options)) {
        channel.lock();
        writing.to(channel);
      }
    }
  }
}
