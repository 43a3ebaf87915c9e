package dev.sluice.nodes.files.folder;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A hot folder at one moment.
 *
 * @param identity of the folder itself, which changes when a share is unmounted
 * @param files those that the options ask for
 * @param notReady of these, the ones that must wait however long they stay unchanged
 */
record Listing(
    @Nullable Object identity,
    Map<Path, Stamp> files,
    Map<Path, Hindrance> notReady,
    List<Path> folders,
    long startNanos,
    long endNanos) {

  enum Hindrance {
    EMPTY("it is empty"),
    NO_DONE_FILE("its done file is missing"),
    BEING_WRITTEN("a program has it open for writing");

    final String reason;

    Hindrance(String reason) {
      this.reason = reason;
    }
  }
}
