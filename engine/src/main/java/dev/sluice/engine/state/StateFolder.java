package dev.sluice.engine.state;

import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;

/** Makes the folder of Sluice's own files, which only its owner may read and which git ignores. */
public final class StateFolder {
  private StateFolder() {}

  public static Path prepare(Path folder) throws IOException {
    Files.createDirectories(folder);
    Path marker = folder.resolve(".gitignore");
    if (!Files.exists(marker)) {
      if (FileSystems.getDefault().supportedFileAttributeViews().contains("posix")) {
        Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx------"));
      }
      Files.writeString(marker, "*\n");
    }
    return folder;
  }
}
