package dev.sluice.api.transaction;

import dev.sluice.api.FlowException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * The file system as one run sees it: with its own changes, which others see from the commit point
 * on. Paths are absolute. Failures are {@link FlowException}s, except in the streams handed out.
 */
public interface RunFiles {
  /** How the names of files begin that are being written, or have been moved aside. */
  String HIDDEN_PREFIX = ".sluice-";

  /** The project's folder. */
  Path home();

  /** The absolute, normalised path of a file that a flow names. */
  default Path resolve(String name) {
    return home().resolve(name).normalize();
  }

  /** A path as users read it: relative to the project where it lies inside. */
  default String display(Path file) {
    return display(home(), file);
  }

  static String display(Path home, Path file) {
    return (file.startsWith(home) && !file.equals(home) ? home.relativize(file) : file).toString();
  }

  /** Whether there is a file, as opposed to a folder or nothing. */
  boolean exists(Path file);

  long size(Path file);

  /** An unbuffered stream of the content. */
  InputStream open(Path file);

  /** A real file that holds just that content now, for a reader that needs a path. */
  Optional<Path> onDisk(Path file);

  /**
   * The files in a folder, down to a depth (1: its own), in name order. Empty if there is no such
   * folder.
   */
  List<Path> list(Path folder, int depth);

  /**
   * Starts a file that will appear whole, and makes its folders.
   *
   * @param replace false to fail if the file exists, now or at the commit point
   */
  StagedFile create(Path file, boolean replace);

  /** Adds to the end of a file, which need not exist. Content that throws adds nothing. */
  void append(Path file, Joint joint, Content content);

  /**
   * The joint of this run's last append to the file, if that is its latest uncommitted change to
   * it. A loop of appends keeps there what it has learnt about the file, and need not read it
   * again.
   */
  Optional<Joint> lastJoint(Path file);

  /** Whether this run has written or appended to the file, committed or not, without undoing it. */
  boolean isWritten(Path file);

  /** Where the run has moved the file since its last commit point, if it has. */
  Optional<Path> movedTo(Path file);

  /**
   * Moves the file aside at once, and purges it when the run has succeeded.
   *
   * @return false if it stays, as it is the run's input and has changed since the run began
   */
  boolean delete(Path file);

  /** Like {@link #create}, with the content of another file. */
  default void copy(Path from, Path to, boolean replace) {
    try (InputStream in = open(from);
        StagedFile copy = create(to, replace)) {
      in.transferTo(copy.stream());
      copy.complete();
    } catch (IOException e) {
      throw FlowException.io("copy " + display(from) + " to", display(to), e);
    }
  }

  /** A copy and a {@linkplain #delete delete}, or neither. Within a disk it copies no bytes. */
  boolean move(Path from, Path to, boolean replace);

  /** Bytes to be written. */
  interface Content {
    /** Writes to an unbuffered stream. Closing it is harmless. */
    void writeTo(OutputStream out) throws IOException;
  }

  /**
   * What goes between a file and the content appended to it, such as a header or a missing line
   * end. It is asked again at the commit point, as other runs may append first.
   */
  interface Joint {
    Joint NONE = lastByte -> new byte[0];

    /**
     * The bytes to put after content that ends in {@code lastByte}, which is -1 for an empty file.
     */
    byte[] after(int lastByte);
  }
}
