package dev.sluice.engine.files;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The files for which each glob has stood in a run's steps. Any thread may call it. */
final class GlobMatches {
  /** In the order in which the steps first had the glob. */
  private final Map<Path, List<Seen>> byGlob = new HashMap<>();

  private record Seen(Object step, Set<Path> files) {
    @SuppressWarnings("ReferenceEquality") // Two steps may have equal options.
    boolean isBy(Object other) {
      return step == other;
    }
  }

  synchronized void note(Object step, Path glob, List<Path> files) {
    List<Seen> steps = byGlob.computeIfAbsent(glob, unused -> new ArrayList<>());
    for (Seen seen : steps) {
      if (seen.isBy(step)) {
        seen.files.addAll(files);
        return;
      }
    }
    steps.add(new Seen(step, new HashSet<>(files)));
  }

  /** Later steps do not count, or a loop would never get a new file. */
  synchronized boolean wasMissedBefore(Object step, Path glob, Path file) {
    return byGlob.getOrDefault(glob, List.of()).stream()
        .takeWhile(seen -> !seen.isBy(step))
        .anyMatch(seen -> !seen.files.contains(file));
  }
}
