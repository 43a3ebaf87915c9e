package dev.sluice.api.transaction;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.function.Predicate;

/** Finds a name that no file has: the one wanted, or {@code NAME (2).EXT} and so on. */
public final class FreeNames {

  private FreeNames() {}

  public static Path first(Path wanted, Predicate<Path> isTaken) {
    String name = wanted.getFileName().toString();
    int dot = name.lastIndexOf('.') > 0 ? name.lastIndexOf('.') : name.length();
    Path free = wanted;
    for (int number = 2; isTaken.test(free); number++) {
      free =
          wanted.resolveSibling(name.substring(0, dot) + " (" + number + ")" + name.substring(dot));
    }
    return free;
  }

  /** Moves a real file there, and returns where it is. */
  public static Path move(Path file, Path wanted) throws IOException {
    return Files.move(file, first(wanted, name -> Files.exists(name, LinkOption.NOFOLLOW_LINKS)));
  }
}
