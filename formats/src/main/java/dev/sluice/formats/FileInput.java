package dev.sluice.formats;

import dev.sluice.api.FileStamp;
import dev.sluice.api.FlowException;
import dev.sluice.api.Scope;
import dev.sluice.formats.spi.Input;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Optional;
import org.apache.commons.io.input.ProxyInputStream;
import org.jspecify.annotations.Nullable;

/** A file as its run sees it. Every pass over it gets the same bytes, or fails. */
final class FileInput implements Input {
  private final Path file;
  private final Scope scope;
  private final String name;
  private final @Nullable Path firstPlace;
  private final FileStamp version;

  /** Fails if there is no such file. */
  FileInput(Path file, Scope scope) {
    this.file = file;
    this.scope = scope;
    name = scope.files().display(file);
    Optional<Path> real = scope.files().onDisk(file);
    firstPlace = real.orElse(null);
    version = versionOf(real);
  }

  private FileStamp versionOf(Optional<Path> real) {
    if (real.isEmpty()) {
      return new FileStamp(scope.files().size(file), null, null);
    }
    try {
      BasicFileAttributes attributes = Files.readAttributes(real.get(), BasicFileAttributes.class);
      if (attributes.isOther()) {
        throw new IOException("it is a pipe or a device. Save its content as a file first");
      }
      return FileStamp.of(attributes);
    } catch (IOException e) {
      throw FlowException.io("read", name, e);
    }
  }

  /** Returns the real file, if one holds all of it. */
  private Optional<Path> checkUnchanged() {
    if (firstPlace != null && FileStamp.of(firstPlace).equals(version)) {
      return Optional.of(firstPlace);
    }
    Optional<Path> real = scope.files().onDisk(file);
    if (real.isEmpty() && !scope.files().exists(file)) {
      throw new FlowException(
          name + " was moved or deleted before its rows were used. Do that in a later step.");
    }
    if (!versionOf(real).equals(version)) {
      throw changed();
    }
    return real;
  }

  private FlowException changed() {
    return FlowException.passing(
        name + " changed while its rows were being read. Read it once it is complete.", null);
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public long size() {
    return version.size();
  }

  @Override
  public Optional<Path> onDisk() {
    return checkUnchanged();
  }

  @Override
  public InputStream open() {
    InputStream bytes =
        checkUnchanged().map(this::openReal).orElseGet(() -> scope.files().open(file));
    return new ProxyInputStream(bytes) {
      private long count;

      /** A buffer asks after each read, which would cost two system calls. */
      @Override
      public int available() {
        return (int) Math.min(Integer.MAX_VALUE, size() - count);
      }

      @Override
      protected void afterRead(int bytes) {
        count += Math.max(bytes, 0);
        if (count > size() || (bytes < 0 && count < size())) {
          throw changed();
        }
      }
    };
  }

  private InputStream openReal(Path real) {
    try {
      return Files.newInputStream(real);
    } catch (IOException e) {
      throw FlowException.io("read", name, e);
    }
  }
}
