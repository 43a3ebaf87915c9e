package dev.sluice.nodes.files.folder;

import java.nio.file.Path;

/**
 * The parts of a file's name.
 *
 * @param extension with its dot, or empty
 */
record FileName(String whole, String stem, String extension) {

  static FileName of(Path file) {
    String name = file.getFileName().toString();
    int dot = name.lastIndexOf('.') > 0 ? name.lastIndexOf('.') : name.length();
    return new FileName(name, name.substring(0, dot), name.substring(dot));
  }
}
