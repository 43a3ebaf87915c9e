package dev.sluice.engine.run;

import dev.sluice.engine.commit.Advance;
import dev.sluice.engine.positions.RangeMarks;
import dev.sluice.engine.state.Mark;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * The positions that a scope has moved, and its events, while they are not stored yet. Any thread
 * may call it.
 */
final class Moves {

  private final RunScope scope;
  private final List<Mark> marks = new ArrayList<>();
  private final Outbox outbox;

  /** Whether the scope is all that is left to do with the rows read around it. */
  private volatile boolean answersForOuter;

  private volatile Runnable onFailure = () -> {};

  Moves(RunScope scope) {
    this.scope = scope;
    this.outbox = new Outbox(scope);
  }

  Outbox outbox() {
    return outbox;
  }

  /**
   * Notes how the scope stands to the one around, as it begins.
   *
   * @param alone whether nothing else is under way there, nor waits to be looped over
   * @param undoesReading whether it is given rows, and the run may survive its failure
   */
  void begin(Moves outer, boolean alone, boolean undoesReading) {
    answersForOuter = alone;
    if (undoesReading) {
      onFailure = outer.savepoint();
    }
  }

  /** What forgets the moves made from now on, here and in the scopes around. */
  private Runnable savepoint() {
    List<Mark> before = own();
    RunScope parent = scope.parent();
    Runnable outer = parent == null ? () -> {} : parent.moves().savepoint();
    return () -> {
      keepOnly(before);
      outer.run();
    };
  }

  private synchronized void keepOnly(List<Mark> kept) {
    marks.retainAll(kept);
  }

  /** Rows that the scope has read count as unread, as its work is undone. */
  void scopeFailed() {
    onFailure.run();
  }

  synchronized void add(Mark mark) {
    marks.removeIf(mark::isSameAs);
    marks.add(mark);
  }

  /** The latest move of a position, here or in a scope around. */
  Optional<Mark> find(Mark position) {
    Optional<Mark> own = own().stream().filter(position::isSameAs).findFirst();
    RunScope parent = scope.parent();
    return own.isPresent() || parent == null ? own : parent.moves().find(position);
  }

  private synchronized List<Mark> own() {
    return List.copyOf(marks);
  }

  boolean isEmpty() {
    return own().isEmpty() && outbox.isEmpty();
  }

  /** Leaves them to the scope around, as this one has succeeded. */
  void handTo(Moves outer) {
    own().forEach(outer::add);
    outbox.handTo(outer.outbox);
  }

  /** Takes out those that a commit of the scope's transaction covers. */
  Advance take(boolean endsRun) {
    return takePositions(endsRun).with(outbox.take());
  }

  private Advance takePositions(boolean endsRun) {
    RunScope parent = scope.parent();
    boolean runGoesOn = !endsRun || parent != null;
    if (runGoesOn && isStagedForLater()) {
      return new Advance(List.of(), Set.of(), endsRun);
    }
    Advance own = takeOwn(endsRun);
    boolean joined =
        answersForOuter && parent != null && parent.transaction() == scope.transaction();
    return parent != null && joined ? parent.moves().takePositions(endsRun).followedBy(own) : own;
  }

  /** The rows may have got no further than the run's temporary database. */
  private boolean isStagedForLater() {
    return scope.run().root().transaction().usesTemporaryDatabase();
  }

  /** A copy in ranges is forgotten only at the end, so that a later failure does not repeat it. */
  private synchronized Advance takeOwn(boolean endsRun) {
    List<Mark> due = marks.stream().filter(mark -> endsRun || !RangeMarks.owns(mark)).toList();
    Set<String> claims = new LinkedHashSet<>();
    due.forEach(mark -> claims.add(mark.owner().claim(mark.name())));
    marks.removeAll(due);
    return new Advance(due, claims, endsRun);
  }
}
