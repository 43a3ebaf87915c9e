package dev.sluice.engine.files;

import dev.sluice.api.transaction.RunFiles.Selection;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The files for which each glob has stood in a run's steps. Any thread may call it. */
final class GlobMatches {
  /** The order in which the steps first had a glob. Two steps may have equal options. */
  private final IdentityHashMap<Object, Integer> ranks = new IdentityHashMap<>();

  private final Map<Path, Map<Use, Seen>> byFolder = new HashMap<>();

  private record Use(int rank, String pattern) {}

  private record Seen(Selection glob, Set<Path> files) {
    boolean hasMissed(Path file) {
      return !files.contains(file) && glob.covers(file);
    }
  }

  synchronized void note(Object step, Selection glob, List<Path> files) {
    ranks.putIfAbsent(step, ranks.size());
    byFolder
        .computeIfAbsent(glob.folder(), unused -> new HashMap<>())
        .computeIfAbsent(
            new Use(rankOf(step), glob.pattern()), unused -> new Seen(glob, new HashSet<>()))
        .files()
        .addAll(files);
  }

  /** Later steps do not count, or a loop would never get a new file. */
  synchronized boolean wasMissedBefore(Object step, Path file) {
    int rank = rankOf(step);
    for (Path folder = file.getParent(); folder != null; folder = folder.getParent()) {
      for (Map.Entry<Use, Seen> each : byFolder.getOrDefault(folder, Map.of()).entrySet()) {
        if (each.getKey().rank() < rank && each.getValue().hasMissed(file)) {
          return true;
        }
      }
    }
    return false;
  }

  private int rankOf(Object step) {
    return ranks.getOrDefault(step, Integer.MAX_VALUE);
  }
}
