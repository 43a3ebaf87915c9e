package dev.sluice.engine.files;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a file holds as a run sees it.
 *
 * @param parts read one after the other
 */
record FileContent(List<Part> parts) {
  /** A real file, after some bytes that join it to the part before. */
  static final class Part {
    final byte[] joint;
    final Path file;
    private final @Nullable Long knownSize;

    Part(byte[] joint, Path file, @Nullable Long knownSize) {
      this.joint = joint;
      this.file = file;
      this.knownSize = knownSize;
    }

    long size() throws IOException {
      return joint.length + (knownSize == null ? Files.size(file) : knownSize);
    }
  }

  static final FileContent MISSING = new FileContent(List.of());

  static FileContent onDisk(Path file) throws IOException {
    if (!Staging.of(file).isOnDisk()) {
      return onServer(file);
    }
    boolean exists = Files.isRegularFile(file) || (Files.exists(file) && !Files.isDirectory(file));
    return exists ? new FileContent(List.of(new Part(new byte[0], file, null))) : MISSING;
  }

  /** Asks once, as each question is a round trip. */
  private static FileContent onServer(Path file) throws IOException {
    try {
      BasicFileAttributes found = Files.readAttributes(file, BasicFileAttributes.class);
      return found.isDirectory()
          ? MISSING
          : new FileContent(List.of(new Part(new byte[0], file, found.size())));
    } catch (FileSystemException unseen) {
      return MISSING;
    }
  }

  FileContent after(Change change) throws IOException {
    if (change.piece == null) {
      return MISSING;
    }
    List<Part> joined = new ArrayList<>(change.isAppend() ? parts : List.of());
    joined.add(
        new Part(
            change.joint.after(change.isAppend() ? lastByte() : -1), change.piece.toFile(), null));
    return new FileContent(joined);
  }

  private int lastByte() throws IOException {
    for (int i = parts.size() - 1; i >= 0; i--) {
      Part part = parts.get(i);
      int last = Disk.lastByte(part.file);
      if (last >= 0 || part.joint.length > 0) {
        return last >= 0 ? last : Byte.toUnsignedInt(part.joint[part.joint.length - 1]);
      }
    }
    return -1;
  }

  boolean exists() {
    return !parts.isEmpty();
  }

  Optional<Path> wholeFile() {
    return parts.size() == 1 && parts.get(0).joint.length == 0
        ? Optional.of(parts.get(0).file)
        : Optional.empty();
  }

  long size() throws IOException {
    long size = 0;
    for (Part part : parts) {
      size += part.size();
    }
    return size;
  }

  InputStream open() throws IOException {
    if (wholeFile().isPresent()) {
      return Files.newInputStream(wholeFile().get());
    }
    List<InputStream> streams = new ArrayList<>();
    for (Part part : parts) {
      streams.add(new ByteArrayInputStream(part.joint));
      streams.add(Files.newInputStream(part.file));
    }
    return new SequenceInputStream(Collections.enumeration(streams));
  }
}
