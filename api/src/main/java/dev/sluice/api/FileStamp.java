package dev.sluice.api;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import org.jspecify.annotations.Nullable;

/** Changes when a file is written or replaced. */
public record FileStamp(long size, @Nullable FileTime modified, @Nullable Object identity) {
  public static final FileStamp MISSING = new FileStamp(0, null, null);

  public static FileStamp of(BasicFileAttributes file) {
    return new FileStamp(file.size(), file.lastModifiedTime(), file.fileKey());
  }

  /** A file that cannot be looked at counts as {@link #MISSING}. */
  public static FileStamp of(Path file) {
    try {
      return of(Files.readAttributes(file, BasicFileAttributes.class));
    } catch (IOException e) {
      return MISSING;
    }
  }
}
