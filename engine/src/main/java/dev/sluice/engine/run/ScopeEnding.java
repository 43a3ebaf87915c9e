package dev.sluice.engine.run;

import dev.sluice.api.FlowException;
import dev.sluice.api.Message;
import dev.sluice.api.rows.Rows;
import dev.sluice.engine.commit.Advance;
import dev.sluice.engine.rows.SharedRows;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Settles what a scope leaves behind once nothing is under way in it: rows, savepoints and its
 * transaction.
 */
final class ScopeEnding {
  private final RunScope scope;
  private final Run run;
  private final @Nullable Guard guard;
  private final @Nullable Message result;
  private final boolean ownsTransaction;
  private @Nullable Duty sharingCommit;

  /** What takes the place of the scope's end, if that comes with a later run's commit. */
  private @Nullable Runnable handOver;

  ScopeEnding(RunScope scope, @Nullable Guard guard, @Nullable Message result) {
    this.scope = scope;
    this.run = scope.run();
    this.guard = guard;
    this.result = result;
    this.ownsTransaction = scope.transaction().scope() == scope;
  }

  /** Ends the scope, after a worker has settled what there is. */
  void start() {
    if (!blocks()) {
      scope.end();
      return;
    }
    Duties duties = duties();
    if (duties != null) {
      duties.close();
      sharingCommit = duties.sharingCommit();
    }
    scope.executor().offload(this::settle);
  }

  /** Whether there is anything to settle. Most scopes of plain messages have nothing. */
  private boolean blocks() {
    return (ownsTransaction
            && (scope.transaction().isUsed() || scope.hasMoves() || hasStateToSave()))
        || (guard != null && guard.isUsed())
        || !ownRows().isEmpty();
  }

  /** An event is acknowledged only once what its run has stored is on the disk. */
  private boolean hasStateToSave() {
    Duties duties = duties();
    if (duties == null || !duties.areDurable()) {
      return false;
    }
    return duties.areRecorded() || run.engine().surroundings().saver().hasUnsaved();
  }

  /** Returns what is left to do on the serial executor. */
  private Runnable settle() {
    run.rollback().jobStarted();
    try {
      if (!succeed()) {
        undo();
      }
      return handOver == null ? scope::end : handOver;
    } finally {
      run.rollback().jobEnded();
    }
  }

  private boolean succeed() {
    try {
      scope.refuseIfFailed();
      settleRows();
      if (ownsTransaction) {
        commitLast();
      }
    } catch (RuntimeException | Error e) {
      scope.fail(scope.blame(e));
      return false;
    }
    withGuard(Guard::keep);
    return true;
  }

  private void commitLast() {
    Transaction transaction = scope.transaction();
    Duties duties = duties();
    Advance advance = scope.moves().take(true);
    if (duties != null) {
      advance = advance.followedBy(duties.acknowledge(scope));
    }
    Launch launch = scope.parent() == null ? run.launch() : null;
    if (launch != null) {
      advance = launch.acknowledgementBy(run).map(advance::followedBy).orElse(advance);
    }
    run.beforeLastCommit(scope);
    Duty event = run.hasClaims() ? null : sharingCommit;
    SharedCommit shared = event == null ? null : transaction.leaveOpen(advance);
    if (event != null && shared != null) {
      handOver = () -> event.sharing().offer(shared, event::makeRoom);
    } else {
      transaction.commit(advance);
      transaction.end(!run.engine().surroundings().isDryRun());
    }
  }

  private @Nullable Duties duties() {
    return scope.parent() == null ? run.duties() : null;
  }

  private void settleRows() {
    if (ownRows().isEmpty()) {
      return;
    }
    RunScope parent = scope.parent();
    List<SharedRows> leaving = OpenRows.within(result == null ? null : result.properties());
    if (parent != null && guard == null && !leaving.isEmpty()) {
      // They stream on, and may be made from any of the others.
      run.openRows().handOver(scope, parent);
      return;
    }
    // Whatever can go wrong in reading them happens here, where it can still be undone.
    leaving.forEach(Rows::spool);
    if (parent == null) {
      // Whoever waits for the run gets them.
      leaving.forEach(Rows::delivered);
    }
    List<SharedRows> unread = new ArrayList<>(ownRows());
    unread.removeAll(leaving);
    Collections.reverse(unread);
    unread.forEach(Rows::skip);
    unread.forEach(Rows::close);
    if (parent != null) {
      run.openRows().handOver(scope, parent);
    }
  }

  private void undo() {
    ownRows().forEach(rows -> scope.tidy(rows::close));
    if (ownsTransaction) {
      scope.transaction().end(false);
    }
    if (!run.root().isDoomed()) {
      withGuard(Guard::undo);
    }
  }

  /** Work that can be neither kept nor undone fails the whole run, whatever handles errors. */
  private void withGuard(BiConsumer<Guard, RunScope> action) {
    RunScope parent = scope.parent();
    if (guard == null || parent == null) {
      return;
    }
    try {
      action.accept(guard, parent);
    } catch (RuntimeException | Error e) {
      StepFailure failure = scope.blame(e);
      FlowException first = scope.error();
      FlowException fatal = first instanceof StepFailure step ? step.followedBy(failure) : failure;
      scope.fail(fatal);
      run.fail(fatal);
    }
  }

  private List<SharedRows> ownRows() {
    return run.openRows().ownedBy(owner -> owner == scope);
  }
}
