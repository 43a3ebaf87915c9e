package dev.sluice.jdbc;

import dev.sluice.api.FlowException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/** One run's sole use of a database file, which starts without the file. */
final class FreshFile {
  private static final List<String> SUFFIXES = List.of("-journal", "-wal", "-shm", ".wal", "");

  /** The system's lock is held by a whole process, so its runs queue here first. */
  private static final Map<Path, Semaphore> TURNS = new ConcurrentHashMap<>();

  private final Semaphore turn;
  private @Nullable FileChannel lock;

  private FreshFile(Semaphore turn) {
    this.turn = turn;
  }

  /** Waits for the runs before this one, in any process, and deletes what they left. */
  static FreshFile claim(Path file) {
    Semaphore turn = TURNS.computeIfAbsent(file, key -> new Semaphore(1, true));
    try {
      turn.acquire();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw FlowException.passing("Waiting for " + file + " was interrupted.", e);
    }
    FreshFile claim = new FreshFile(turn);
    try {
      claim.lockAndEmpty(file);
      return claim;
    } catch (IOException e) {
      claim.release();
      throw FlowException.io("empty", file, e);
    }
  }

  private void lockAndEmpty(Path file) throws IOException {
    Files.createDirectories(Objects.requireNonNull(file.getParent()));
    Path lockFile = file.resolveSibling("." + file.getFileName() + ".lock");
    lock = FileChannel.open(lockFile, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    lock.lock();
    for (String suffix : SUFFIXES) {
      Files.deleteIfExists(file.resolveSibling(file.getFileName() + suffix));
    }
  }

  void release() {
    try {
      if (lock != null) {
        lock.close();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      turn.release();
    }
  }
}
