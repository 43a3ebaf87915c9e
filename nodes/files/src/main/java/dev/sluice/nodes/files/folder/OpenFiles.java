package dev.sluice.nodes.files.folder;

import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Finds files that are open for writing, as far as Linux shows them to this user. */
final class OpenFiles {

  private static final Path PROCESSES = Path.of("/proc");

  private OpenFiles() {}

  /** Those below a folder, named as a listing of it names them. */
  static Set<Path> writtenIn(Path folder) throws IOException {
    Path real = folder.toRealPath();
    Set<Path> written = new HashSet<>();
    for (Path process : entries(PROCESSES, "[0-9]*")) {
      for (Path descriptor : entries(process.resolve("fd"), "*")) {
        writtenThrough(descriptor, real)
            .ifPresent(file -> written.add(folder.resolve(real.relativize(file))));
      }
    }
    return written;
  }

  private static List<Path> entries(Path folder, String glob) {
    List<Path> found = new ArrayList<>();
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder, glob)) {
      entries.forEach(found::add);
    } catch (IOException | DirectoryIteratorException notShown) {
      // The process has ended or is another user's, or this is not Linux.
    }
    return found;
  }

  /** A descriptor is a link whose own permissions tell how the file was opened. */
  private static Optional<Path> writtenThrough(Path descriptor, Path folder) {
    try {
      Path file = Files.readSymbolicLink(descriptor);
      boolean written =
          file.startsWith(folder)
              && Files.getPosixFilePermissions(descriptor, LinkOption.NOFOLLOW_LINKS)
                  .contains(PosixFilePermission.OWNER_WRITE);
      return written ? Optional.of(file) : Optional.empty();
    } catch (IOException closedMeanwhile) {
      return Optional.empty();
    }
  }
}
