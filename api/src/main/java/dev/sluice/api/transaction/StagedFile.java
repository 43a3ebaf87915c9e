package dev.sluice.api.transaction;

import java.io.OutputStream;

/** A file being written. Closing it before {@link #complete} discards it. */
public interface StagedFile extends AutoCloseable {
  /** An unbuffered stream. Closing it is harmless. */
  OutputStream stream();

  /** Makes the file part of the run's open work. */
  void complete();

  @Override
  void close();
}
