package dev.sluice.engine.files;

import dev.sluice.api.transaction.RunGlobs.Purpose;
import dev.sluice.api.transaction.RunGlobs.Selection;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The files for which each glob has stood in a run's steps. Any thread may call it. */
public final class GlobMatches {
  private static final long NEVER = 0;

  /** The order in which the steps first had a glob. */
  private final IdentityHashMap<Object, Integer> ranks = new IdentityHashMap<>();

  private final ByFolder<Listing> listings = new ByFolder<>();
  private final ByFolder<Clearing> clearings = new ByFolder<>();

  /** Files that the run has written since a glob had them, or has failed on. */
  private final Set<Path> unread = new HashSet<>();

  /** Counts the turns of all steps. In a loop, or a flow that is called twice, a step has many. */
  private long turn = NEVER;

  private interface Globbed {
    Selection glob();
  }

  private record Use(int rank, String pattern) {}

  /** The last turn in which a step has deleted or moved by a glob. */
  private record Clearing(Selection glob, long turn) implements Globbed {}

  /** What one step's glob has had. */
  private static final class Listing implements Globbed {
    final int rank;
    final Selection glob;
    final Purpose purpose;
    long lastTurn = NEVER;

    /** The files of its last turn, each with the last turn that missed it. */
    Map<Path, Long> missedIn = new HashMap<>();

    Listing(int rank, Selection glob, Purpose purpose) {
      this.rank = rank;
      this.glob = glob;
      this.purpose = purpose;
    }

    @Override
    public Selection glob() {
      return glob;
    }

    void addTurn(long turn, List<Path> files) {
      Map<Path, Long> before = missedIn;
      missedIn = new HashMap<>();
      files.forEach(file -> missedIn.put(file, before.getOrDefault(file, lastTurn)));
      lastTurn = turn;
    }

    boolean hasMissed(Path file, long sinceTurn) {
      Long missed = missedIn.get(file);
      return missed == null || missed > sinceTurn;
    }

    boolean binds(int otherRank, Purpose other) {
      return switch (other) {
        // Later steps do not count, or a loop would never get a new file.
        case READ -> purpose == Purpose.READ && rank < otherRank;
        // After a move, another step can only be looking for new files.
        case MOVE -> purpose == Purpose.READ;
        case DELETE -> true;
      };
    }
  }

  /** Finds the globs that cover a file without trying them all. */
  private static final class ByFolder<T extends Globbed> {
    final Map<Path, Map<Use, T>> folders = new HashMap<>();

    Map<Use, T> in(Path folder) {
      return folders.computeIfAbsent(folder, unused -> new HashMap<>());
    }

    List<T> covering(Path file) {
      List<T> found = new ArrayList<>();
      for (Path folder = file.getParent(); folder != null; folder = folder.getParent()) {
        for (T each : folders.getOrDefault(folder, Map.of()).values()) {
          if (each.glob().covers(file)) {
            found.add(each);
          }
        }
      }
      return found;
    }
  }

  /**
   * Notes a glob, and returns its files without those that an earlier step has missed.
   *
   * @param step the same object in each of the step's turns
   */
  public synchronized List<Path> select(
      Object step, Selection glob, List<Path> found, Purpose purpose) {
    int rank = ranks.computeIfAbsent(step, unused -> ranks.size());
    List<Path> selected = found.stream().filter(file -> !isLeft(file, rank, purpose)).toList();
    Use use = new Use(rank, glob.pattern());
    turn++;
    if (purpose != Purpose.DELETE) {
      listings
          .in(glob.folder())
          .computeIfAbsent(use, unused -> new Listing(rank, glob, purpose))
          .addTurn(turn, selected);
      selected.forEach(unread::remove);
    }
    if (purpose != Purpose.READ) {
      clearings.in(glob.folder()).put(use, new Clearing(glob, turn));
    }
    return selected;
  }

  private boolean isLeft(Path file, int rank, Purpose purpose) {
    if (purpose == Purpose.DELETE && unread.contains(file)) {
      return true;
    }
    // A file is taken away only if every turn since its place was last cleared has had it.
    long since = purpose == Purpose.READ ? turn : lastClearing(file);
    return listings.covering(file).stream()
        .anyMatch(listing -> listing.binds(rank, purpose) && listing.hasMissed(file, since));
  }

  private long lastClearing(Path file) {
    return clearings.covering(file).stream().mapToLong(Clearing::turn).max().orElse(NEVER);
  }

  /** The run's own file has not come too late, but is no input that may be cleared away either. */
  synchronized void noteWritten(Path file) {
    if (listings.folders.isEmpty()) {
      return;
    }
    for (Listing listing : listings.covering(file)) {
      listing.missedIn.put(file, NEVER);
      unread.add(file);
    }
  }

  synchronized void noteRead(Path file) {
    unread.remove(file);
  }

  public synchronized void spare(Path file) {
    unread.add(file);
  }
}
