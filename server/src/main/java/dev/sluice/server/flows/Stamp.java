package dev.sluice.server.flows;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import org.jspecify.annotations.Nullable;

/** Changes when a file is written or replaced. */
record Stamp(@Nullable FileTime modified, long size, @Nullable Object identity) {
  static final Stamp MISSING = new Stamp(null, 0, null);

  static Stamp of(Path file) {
    try {
      BasicFileAttributes facts = Files.readAttributes(file, BasicFileAttributes.class);
      return new Stamp(facts.lastModifiedTime(), facts.size(), facts.fileKey());
    } catch (IOException e) {
      return MISSING;
    }
  }
}
