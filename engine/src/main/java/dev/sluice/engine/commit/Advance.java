package dev.sluice.engine.commit;

import dev.sluice.engine.state.Mark;
import dev.sluice.engine.state.Post;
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
public record Advance(List<Mark> marks, Set<String> claims, boolean endsRun, Post post) {

  public static final Advance NONE = new Advance(List.of(), Set.of(), false);

  public Advance(List<Mark> marks, Set<String> claims, boolean endsRun) {
    this(marks, claims, endsRun, Post.NONE);
  }

  public Advance with(Post more) {
    return new Advance(marks, claims, endsRun, post.followedBy(more));
  }

  /** Whether it has anything for the state database. */
  public boolean changesState() {
    return !marks.isEmpty() || !post.isEmpty();
  }

  public Advance followedBy(Advance later) {
    List<Mark> allMarks = new ArrayList<>(marks);
    allMarks.addAll(later.marks);
    Set<String> allClaims = new LinkedHashSet<>(claims);
    allClaims.addAll(later.claims);
    return new Advance(allMarks, allClaims, later.endsRun, post.followedBy(later.post));
  }
}
