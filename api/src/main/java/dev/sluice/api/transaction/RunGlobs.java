package dev.sluice.api.transaction;

import java.nio.file.Path;
import java.util.List;

/**
 * The {@linkplain dev.sluice.api.Scope#service service} that keeps a glob from taking away a file
 * with which the run has not dealt.
 */
public interface RunGlobs {
  /** Those of the files found that this step is to have. The others are left for the next run. */
  List<Path> select(Selection glob, List<Path> found, Purpose purpose);

  /** Keeps a file from being deleted by a glob, until a step reads it again. */
  void spare(Path file);

  /** What a step does with the files of its glob. */
  enum Purpose {
    READ,
    MOVE,
    DELETE
  }

  /** The files that a glob stands for, whether or not they exist. */
  interface Selection {
    /** They all lie below it. */
    Path folder();

    /** Tells it from other globs in that folder. */
    String pattern();

    /** Takes a file below the folder. */
    boolean covers(Path file);
  }

  /** All files below a folder. */
  record WholeFolder(Path folder) implements Selection {
    @Override
    public String pattern() {
      return "";
    }

    @Override
    public boolean covers(Path file) {
      return true;
    }
  }
}
