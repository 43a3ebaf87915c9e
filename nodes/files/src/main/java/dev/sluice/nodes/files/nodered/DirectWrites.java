package dev.sluice.nodes.files.nodered;

import dev.sluice.api.Message;
import dev.sluice.api.transaction.AppendLock;
import dev.sluice.api.transaction.RunFiles;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.util.List;

/** Writes that are part of no run. All of them block. */
final class DirectWrites {
  private DirectWrites() {}

  static void append(Path file, List<byte[]> pieces) throws IOException {
    if (isSpecial(file)) {
      try (OutputStream out = Files.newOutputStream(file, StandardOpenOption.APPEND)) {
        write(pieces, out);
      }
    } else {
      AppendLock.hold(
          file,
          channel -> write(pieces, Channels.newOutputStream(channel)),
          StandardOpenOption.APPEND);
    }
  }

  private static void write(List<byte[]> pieces, OutputStream out) throws IOException {
    OutputStream buffered = new BufferedOutputStream(out, 1 << 16);
    for (byte[] piece : pieces) {
      buffered.write(piece);
    }
    buffered.flush();
  }

  /** Renames a new file into place, so that a crash or a full disk leaves the old content. */
  static void replace(Path file, byte[] content) throws IOException {
    if (isSpecial(file) || !replaceByRenaming(file, content)) {
      Files.write(file, content);
    }
  }

  /** A device or a pipe. */
  private static boolean isSpecial(Path file) {
    return Files.exists(file) && !Files.isRegularFile(file);
  }

  /**
   * False for a file that can only be written in place, such as one that is mounted into a
   * container, one under {@code /sys}, or one of another owner.
   */
  private static boolean replaceByRenaming(Path file, byte[] content) throws IOException {
    boolean exists = Files.exists(file);
    if (exists && !Files.isWritable(file)) {
      return false;
    }
    Path target = exists ? file.toRealPath() : file;
    Path staged = target.resolveSibling(RunFiles.HIDDEN_PREFIX + Message.newId() + ".tmp");
    try {
      Files.createFile(staged);
      if (exists) {
        copyAccess(target, staged);
      }
      Files.write(staged, content);
      Files.move(staged, target, StandardCopyOption.ATOMIC_MOVE);
      return true;
    } catch (FileSystemException refused) {
      return false;
    } finally {
      Files.deleteIfExists(staged);
    }
  }

  private static void copyAccess(Path from, Path to) throws IOException {
    PosixFileAttributeView view = Files.getFileAttributeView(to, PosixFileAttributeView.class);
    if (view != null) {
      PosixFileAttributes access = Files.readAttributes(from, PosixFileAttributes.class);
      view.setPermissions(access.permissions());
      view.setGroup(access.group());
      view.setOwner(access.owner());
    }
  }
}
