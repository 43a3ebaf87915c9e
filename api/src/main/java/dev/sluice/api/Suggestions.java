package dev.sluice.api;

import java.util.Collection;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.commons.text.similarity.DamerauLevenshteinDistance;

/** Finds what a user may have meant by a name that does not exist. */
public final class Suggestions {
  private static final int MOST_LISTED = 12;

  private Suggestions() {}

  /**
   * A sentence with a leading blank that names the nearest candidate, or else a few of them. May be
   * empty.
   */
  public static String forName(String wrong, Collection<String> candidates) {
    Optional<String> nearest = nearest(wrong, candidates);
    if (nearest.isPresent()) {
      return " Did you mean \"" + nearest.get() + "\"?";
    }
    if (candidates.isEmpty()) {
      return "";
    }
    String listed = candidates.stream().limit(MOST_LISTED).collect(Collectors.joining(", "));
    return " Choose from: " + listed + (candidates.size() > MOST_LISTED ? ", ..." : ".");
  }

  /** The candidate that is a slip of the finger away, if there is one. */
  public static Optional<String> nearest(String wrong, Collection<String> candidates) {
    int limit = Math.max(2, wrong.length() / 3);
    var distance = new DamerauLevenshteinDistance(limit);
    String nearest = null;
    for (String candidate : candidates) {
      int edits =
          distance.apply(wrong.toLowerCase(Locale.ROOT), candidate.toLowerCase(Locale.ROOT));
      if (edits >= 0 && edits <= limit && edits < candidate.length()) {
        nearest = candidate;
        limit = edits - 1;
      }
    }
    return Optional.ofNullable(nearest);
  }
}
