package dev.sluice.engine.run;

import dev.sluice.engine.state.Mark;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * The progress that goes with a commit.
 *
 * @param claims those under which the marks were made, and that of the trigger
 * @param endsRun whether this is the last commit of its work
 */
record Advance(List<Mark> marks, Set<String> claims, boolean endsRun) {

  static final Advance NONE = new Advance(List.of(), Set.of(), false);

  Advance followedBy(Advance later) {
    List<Mark> allMarks = new ArrayList<>(marks);
    allMarks.addAll(later.marks);
    Set<String> allClaims = new LinkedHashSet<>(claims);
    allClaims.addAll(later.claims);
    return new Advance(allMarks, allClaims, later.endsRun);
  }
}
