package dev.sluice.engine.run;

import dev.sluice.engine.threads.Turn;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Orders a scope's blocking steps. They run one at a time. One that uses a transaction also needs
 * the turn of each scope up to the transaction's, which a nested scope then keeps until it ends.
 * That keeps savepoints nested, and with a single line of turns no two scopes can wait for each
 * other.
 */
final class ScopeTurns {
  private final RunScope scope;
  private final Turn lane = new Turn();
  private final Turn transactionTurn = new Turn();
  private volatile boolean holdsParentTurn;
  private @Nullable Transaction inUse;

  ScopeTurns(RunScope scope) {
    this.scope = scope;
  }

  /** Calls back when a step may start, which uses the transaction if one is given. */
  void take(@Nullable Transaction transaction, Runnable then) {
    lane.take(
        transaction == null
            ? then
            : () -> transactionTurn.take(() -> claimUpTo(transaction, then)));
  }

  void release(@Nullable Transaction transaction) {
    if (transaction != null) {
      transactionTurn.release();
    }
    lane.release();
  }

  private void claimUpTo(Transaction transaction, Runnable then) {
    if (scope == transaction.scope()) {
      then.run();
      return;
    }
    ScopeTurns parent = parent();
    if (holdsParentTurn) {
      parent.claimUpTo(transaction, then);
      return;
    }
    parent.transactionTurn.take(
        () -> {
          holdsParentTurn = true;
          parent.claimUpTo(transaction, then);
        });
  }

  /** Notes the transaction that a worker now uses for this scope, if any. */
  synchronized void workingIn(@Nullable Transaction transaction) {
    inUse = transaction;
  }

  /** Cancels the scope's running statement, and never that of whoever has the turn next. */
  void cancelWork() {
    scope.run().engine().workers().execute(this::cancelIfWorking);
  }

  private synchronized void cancelIfWorking() {
    if (inUse != null) {
      inUse.cancel();
      scope.run().engine().cancelAgain(this::cancelWork);
    }
  }

  boolean isIdle() {
    return !lane.isTaken() && !transactionTurn.isTaken();
  }

  void scopeEnded() {
    if (holdsParentTurn) {
      parent().transactionTurn.release();
    }
  }

  private ScopeTurns parent() {
    return Objects.requireNonNull(scope.parent()).turns();
  }
}
