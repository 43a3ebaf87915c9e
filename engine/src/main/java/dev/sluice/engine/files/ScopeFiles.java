package dev.sluice.engine.files;

import dev.sluice.api.FlowException;
import dev.sluice.api.transaction.RunFiles;
import dev.sluice.api.transaction.StagedFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A transaction's files as one scope sees and changes them. */
record ScopeFiles(FileWork work, Layer layer, Runnable beforeChange, Predicate<Path> mayDelete)
    implements RunFiles {
  private static final Set<FileVisitOption> FOLLOW_LINKS = Set.of(FileVisitOption.FOLLOW_LINKS);

  private interface Reading<T> {
    T from(FileContent content) throws IOException;
  }

  private FileFaults faults() {
    return work.faults();
  }

  @Override
  public Path home() {
    return faults().project().path();
  }

  @Override
  public Path resolve(String name) {
    return faults().project().resolve(name);
  }

  @Override
  public boolean exists(Path file) {
    if (work.isDeleted(file)) {
      // Asking the disk about a file that is gone costs several exceptions.
      return false;
    }
    return read(file, FileContent::exists);
  }

  @Override
  public long size(Path file) {
    return read(file, content -> existing(file, content).size());
  }

  @Override
  public InputStream open(Path file) {
    work.matches().noteRead(file);
    return read(file, content -> existing(file, content).open());
  }

  @Override
  public Optional<Path> onDisk(Path file) {
    work.matches().noteRead(file);
    return Staging.of(file).isOnDisk() ? read(file, FileContent::wholeFile) : Optional.empty();
  }

  @Override
  public Optional<Joint> lastJoint(Path file) {
    return work.lastChange(target(file)).map(change -> change.lastJoint);
  }

  @Override
  public boolean isWritten(Path file) {
    return work.isWritten(target(file));
  }

  @Override
  public Optional<Path> movedTo(Path file) {
    return work.lastChange(file).map(change -> change.movedTo).map(to -> movedTo(to).orElse(to));
  }

  private Path target(Path file) {
    try {
      return behindLink(file);
    } catch (IOException e) {
      throw FlowException.io("read", display(file), e);
    }
  }

  private <T> T read(Path file, Reading<T> reading) {
    try {
      return reading.from(work.content(behindLink(file)));
    } catch (IOException e) {
      throw FlowException.io("read", display(file), e);
    }
  }

  private static FileContent existing(Path file, FileContent content) throws IOException {
    if (!content.exists()) {
      throw Files.isDirectory(file)
          ? new IOException("it is a folder")
          : new NoSuchFileException(file.toString());
    }
    return content;
  }

  private static Path behindLink(Path file) throws IOException {
    return Staging.of(file).behindLink(file);
  }

  @Override
  public List<Path> list(Path folder, int depth) {
    Set<Path> files = new TreeSet<>();
    if (Files.isDirectory(folder)) {
      faults()
          .attempt(
              "list",
              folder,
              () ->
                  Files.walkFileTree(folder, FOLLOW_LINKS, depth, new VisibleFiles(folder, files)));
    }
    files.removeIf(work::isDeleted);
    for (Path changed : work.changedIn(folder)) {
      if (folder.relativize(changed).getNameCount() <= depth && exists(changed)) {
        files.add(changed);
      }
    }
    return List.copyOf(files);
  }

  @Override
  public StagedFile create(Path file, boolean replace) {
    return newFile(file, replace);
  }

  private NewFile newFile(Path file, boolean replace) {
    Path target = writable(file);
    if (!replace && exists(target)) {
      throw faults().alreadyExists(file);
    }
    boolean takesItsPlace = Staging.of(target).deletesLate() && work.isDeleted(target);
    return new NewFile(target, replace || takesItsPlace, work.newPiece(target));
  }

  @Override
  public void append(Path file, Joint joint, Content content) {
    Staging.of(file).requireAppendable(file);
    Path target = writable(file);
    Piece piece = work.newPiece(target);
    faults()
        .attempt(
            "write",
            file,
            () -> {
              try {
                content.writeTo(piece);
                piece.rest();
                beforeChange.run();
              } catch (IOException | RuntimeException e) {
                piece.discard();
                throw e;
              }
              work.add(Change.append(target, joint, piece, layer));
            });
  }

  private Path writable(Path file) {
    beforeChange.run();
    try {
      Path target = behindLink(file);
      if (!Files.exists(target)) {
        return target;
      }
      if (!Files.isRegularFile(target)) {
        throw new IOException(
            Files.isDirectory(target) ? "it is a folder" : "it is not a regular file");
      }
      if (!Files.isWritable(target)) {
        throw new AccessDeniedException(target.toString());
      }
      return target;
    } catch (IOException e) {
      throw FlowException.io("write", display(file), e);
    }
  }

  @Override
  public boolean delete(Path file) {
    beforeChange.run();
    if (!mayDelete.test(file)) {
      return false;
    }
    faults()
        .attempt(
            "delete",
            file,
            () -> {
              existing(file, work.content(file));
              work.delete(file, layer);
            });
    return true;
  }

  @Override
  public boolean move(Path from, Path to, boolean replace) {
    // A file that takes its name while it is copied must not be deleted in its place.
    Doomed copied = doom(from);
    if (!mayDelete.test(from)) {
      return false;
    }
    boolean untouched =
        Staging.of(to).isOnDisk()
            && onDisk(from).equals(Optional.of(from))
            && Files.isRegularFile(from, LinkOption.NOFOLLOW_LINKS);
    if (!untouched || !link(from, to, replace)) {
      copy(from, to, replace);
    }
    faults().attempt("move", from, () -> work.delete(from, layer));
    Change deletion = work.lastChange(from).orElseThrow();
    deletion.movedTo = to;
    deletion.doomed = copied;
    return true;
  }

  private @Nullable Doomed doom(Path file) {
    try {
      return Staging.of(file).doom(file);
    } catch (IOException e) {
      throw FlowException.io("read", display(file), e);
    }
  }

  private boolean link(Path from, Path to, boolean replace) {
    try (NewFile file = newFile(to, replace)) {
      boolean linked = file.piece.becomeLinkTo(from);
      if (linked) {
        file.complete();
      }
      return linked;
    } catch (IOException e) {
      throw FlowException.io("write", display(to), e);
    }
  }

  private final class NewFile implements StagedFile {
    private final Path target;
    private final boolean replace;
    private final Piece piece;
    private boolean ended;

    NewFile(Path target, boolean replace, Piece piece) {
      this.target = target;
      this.replace = replace;
      this.piece = piece;
    }

    @Override
    public OutputStream stream() {
      return piece;
    }

    @Override
    public void complete() {
      beforeChange.run();
      faults()
          .attempt(
              "write",
              target,
              () -> {
                piece.toFile();
                work.add(Change.write(target, replace, piece, layer));
              });
      ended = true;
    }

    @Override
    public void close() {
      if (!ended) {
        ended = true;
        faults().attempt("tidy up after", target, piece::discard);
      }
    }
  }
}
