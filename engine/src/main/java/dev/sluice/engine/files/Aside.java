package dev.sluice.engine.files;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;

/** A deleted file that is kept under a hidden name until its run has succeeded. */
record Aside(Path original, Path hidden) {
  /** Brings the file back. If a newer one has its name, it gets a number. */
  void restore() throws IOException {
    if (Files.exists(hidden, LinkOption.NOFOLLOW_LINKS)) {
      Disk.moveWithoutReplacing(hidden, original);
    }
  }

  void purge() throws IOException {
    Files.deleteIfExists(hidden);
  }
}
