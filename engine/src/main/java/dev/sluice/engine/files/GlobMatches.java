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
  /** The order in which the steps first had a glob. */
  private final IdentityHashMap<Object, Integer> ranks = new IdentityHashMap<>();

  private final Map<Path, Map<Use, Listing>> byFolder = new HashMap<>();

  /** Files that the run has written since a glob had them, or has failed on. */
  private final Set<Path> unread = new HashSet<>();

  private record Use(int rank, String pattern) {}

  /** What one step's glob has had. In a loop, or a flow that is called twice, it has many turns. */
  private static final class Listing {
    final int rank;
    final Selection glob;
    final Purpose purpose;
    Set<Path> inFirstTurn = new HashSet<>();
    Set<Path> inLastTurn = inFirstTurn;

    /** Whether files have been taken away since, so that the next turn counts as the first. */
    boolean isSettled = true;

    Listing(int rank, Selection glob, Purpose purpose) {
      this.rank = rank;
      this.glob = glob;
      this.purpose = purpose;
    }

    void addTurn(List<Path> files) {
      inLastTurn = new HashSet<>(files);
      if (isSettled) {
        inFirstTurn = inLastTurn;
      }
      isSettled = false;
    }

    boolean withholds(Path file, Purpose later) {
      if (purpose == Purpose.MOVE && later != Purpose.DELETE) {
        // After a move, a step can only be looking for new files.
        return false;
      }
      return !(later == Purpose.READ ? inLastTurn : inFirstTurn).contains(file);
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
    Map<Use, Listing> listings = byFolder.computeIfAbsent(glob.folder(), unused -> new HashMap<>());
    if (purpose != Purpose.DELETE) {
      listings
          .computeIfAbsent(
              new Use(rank, glob.pattern()), unused -> new Listing(rank, glob, purpose))
          .addTurn(selected);
      selected.forEach(unread::remove);
    }
    if (purpose != Purpose.READ) {
      listings.values().forEach(listing -> listing.isSettled = true);
    }
    return selected;
  }

  private boolean isLeft(Path file, int rank, Purpose purpose) {
    if (purpose == Purpose.DELETE && unread.contains(file)) {
      return true;
    }
    // Later steps do not count, or a loop would never get a new file.
    return covering(file).stream()
        .anyMatch(listing -> listing.rank < rank && listing.withholds(file, purpose));
  }

  /** The run's own file has not come too late, but is no input that may be cleared away either. */
  synchronized void noteWritten(Path file) {
    if (byFolder.isEmpty()) {
      return;
    }
    for (Listing listing : covering(file)) {
      listing.inFirstTurn.add(file);
      listing.inLastTurn.add(file);
      unread.add(file);
    }
  }

  synchronized void noteRead(Path file) {
    unread.remove(file);
  }

  public synchronized void spare(Path file) {
    unread.add(file);
  }

  private List<Listing> covering(Path file) {
    List<Listing> found = new ArrayList<>();
    for (Path folder = file.getParent(); folder != null; folder = folder.getParent()) {
      for (Listing listing : byFolder.getOrDefault(folder, Map.of()).values()) {
        if (listing.glob.covers(file)) {
          found.add(listing);
        }
      }
    }
    return found;
  }
}
