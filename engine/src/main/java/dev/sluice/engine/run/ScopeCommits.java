package dev.sluice.engine.run;

import dev.sluice.api.transaction.CommitPoint;
import dev.sluice.engine.commit.Advance;
import dev.sluice.engine.state.Mark;
import dev.sluice.engine.state.Post;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The commit points of one scope. Its methods block. */
record ScopeCommits(RunScope scope) implements CommitPoint {
  @Override
  public void commit() {
    RunScope open = scope.nearestOpen();
    Post events = open.moves().outbox().take();
    if (open.transaction().isUsed() || !events.isEmpty()) {
      open.refuseIfFailed();
    }
    open.transaction().commit(Advance.NONE.with(events));
  }

  /** A commit that also stores the positions moved so far. */
  void checkpoint() {
    scope.refuseIfFailed();
    if (!isDryRun()) {
      scope.transaction().commit(scope.moves().take(false));
    }
  }

  /** A commit that stores one position, and the marks that its claim covers too. */
  void commitWith(Mark position, List<Mark> covered) {
    scope.refuseIfFailed();
    if (isDryRun()) {
      scope.moves().add(position);
      return;
    }
    Set<String> claim = Set.of(position.owner().claim(position.name()));
    List<Mark> marks = Stream.concat(Stream.of(position), covered.stream()).toList();
    Post events = scope.moves().outbox().take();
    scope.transaction().commit(new Advance(marks, claim, false).with(events));
  }

  private boolean isDryRun() {
    return scope.run().engine().surroundings().isDryRun();
  }
}
