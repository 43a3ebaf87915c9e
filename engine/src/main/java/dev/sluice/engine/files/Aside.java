package dev.sluice.engine.files;

import dev.sluice.api.transaction.FreeNames;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A deleted file that is kept in a hidden folder beside it until its run has succeeded. */
record Aside(Path original, Path hidden) {

  /** The files in such a folder, which keep their names there. */
  static List<Aside> allIn(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.map(file -> new Aside(folder.resolveSibling(file.getFileName()), file)).toList();
    } catch (NoSuchFileException neverMade) {
      return List.of();
    }
  }

  /** Brings the file back. If a newer one has its name, it gets a number. */
  void restore() throws IOException {
    if (Files.exists(hidden, LinkOption.NOFOLLOW_LINKS)) {
      FreeNames.move(hidden, original);
    }
  }

  void purge() throws IOException {
    Files.deleteIfExists(hidden);
  }
}
