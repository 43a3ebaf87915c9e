package dev.sluice.api.option;

import java.nio.file.Path;
import java.util.Map;

/**
 * A file that an option names, and that is read while the flow loads, so that {@code check} finds
 * its mistakes. A class with {@code static T fromFile(ProjectFile)} can be an {@link Option}.
 */
public interface ProjectFile {
  /** The absolute path. */
  Path path();

  /** The path as users read it. */
  String name();

  /** The project's {@code constants}. */
  Map<String, String> constants();

  /** Adds a problem to the flow's. Line 0 stands for the whole file. */
  void report(int line, String problem);

  /** Has it checked that the project has a connection. */
  void usesConnection(String name, int line);
}
