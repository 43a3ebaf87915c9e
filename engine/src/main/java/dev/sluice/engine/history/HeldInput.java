package dev.sluice.engine.history;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The input of one run, on its way to the disk. It is stored if the run fails, or lasts long enough
 * for a crash to matter. Any thread may call it.
 */
public final class HeldInput {
  private @Nullable Supplier<KeptInput> source;
  private boolean dueWhileRunning;
  private long bytesInMemory;
  private long bytesOnDisk;

  HeldInput() {}

  synchronized void hold(Supplier<KeptInput> input) {
    source = input;
  }

  public synchronized boolean isHeld() {
    return source != null;
  }

  /** Hands it over, so that it is stored once. */
  synchronized @Nullable Supplier<KeptInput> take() {
    Supplier<KeptInput> taken = source;
    source = null;
    return taken;
  }

  synchronized void drop() {
    source = null;
  }

  /** Has it stored even while the run goes on, as nothing else would have it after a crash. */
  public synchronized void keepAgainstCrash() {
    dueWhileRunning = true;
  }

  synchronized boolean isDueWhileRunning() {
    return dueWhileRunning;
  }

  /** Says how much memory it takes, where that may be a lot. */
  public synchronized void weigh(long bytes) {
    bytesInMemory = bytes;
  }

  synchronized long bytesInMemory() {
    return bytesInMemory;
  }

  synchronized void stored(long bytes) {
    bytesOnDisk = bytes;
  }

  /** 0 while it is not stored. */
  synchronized long bytesOnDisk() {
    return bytesOnDisk;
  }
}
