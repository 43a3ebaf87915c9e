package dev.sluice.engine.run;

import dev.sluice.api.FlowException;
import dev.sluice.api.node.Nesting;
import dev.sluice.api.node.Outcome;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Everything that one first message causes. It commits when nothing is under way any more, or fails
 * as a whole.
 */
public final class Run {
  private final Engine engine;
  private final RunScope root;
  private final long startMillis;
  private final OpenRows openRows = new OpenRows();
  private final Progress progress = new Progress();
  private final CompletableFuture<Outcome> outcome = new CompletableFuture<>();
  private final Set<Transaction> transactions = new LinkedHashSet<>();
  private @Nullable String id;
  private volatile @Nullable FlowException cancellation;
  private int activeJobs;
  private boolean rollbackDue;
  private boolean committing;

  Run(Engine engine, LiveFlow flow, Map<String, Object> parameters) {
    this.engine = engine;
    this.startMillis = engine.surroundings().clock().millis();
    this.root =
        new RunScope(
            this,
            null,
            Nesting.SEPARATE,
            flow,
            parameters,
            flow.flow().place().brief(),
            outcome::complete);
  }

  public synchronized String id() {
    if (id == null) {
      id = UUID.randomUUID().toString();
    }
    return id;
  }

  /**
   * Completes once the run has committed or been rolled back. Rows in its result are spooled, and
   * the caller closes them.
   */
  public CompletableFuture<Outcome> outcome() {
    return outcome;
  }

  public Progress progress() {
    return progress;
  }

  /**
   * Stops the run and rolls it back, unless its last commit has begun. Any thread may call this.
   */
  public void cancel(String reason) {
    FlowException stop = root.blame(new FlowException(reason));
    synchronized (this) {
      if (committing || outcome.isDone()) {
        return;
      }
      cancellation = stop;
      root.markFailed(stop);
    }
    scheduleRollback();
  }

  void fail(FlowException failure) {
    if (root.markFailed(failure)) {
      scheduleRollback();
    }
  }

  /**
   * Rolls back at once, without waiting for the run's other messages, as soon as no worker is using
   * its resources.
   */
  private void scheduleRollback() {
    List<Transaction> busy;
    synchronized (this) {
      rollbackDue = true;
      busy = activeJobs == 0 ? List.of() : List.copyOf(transactions);
      activeJobs++;
    }
    engine
        .workers()
        .execute(
            () -> {
              busy.forEach(Transaction::cancel);
              jobEnded();
            });
  }

  synchronized void jobStarted() {
    activeJobs++;
  }

  void jobEnded() {
    List<Transaction> open;
    synchronized (this) {
      if (--activeJobs > 0 || !rollbackDue) {
        return;
      }
      rollbackDue = false;
      open = List.copyOf(transactions);
    }
    openRows.ownedBy(owner -> true).forEach(rows -> root.tidy(rows::close));
    open.forEach(transaction -> transaction.end(false));
    if (isCancelled()) {
      // A node may hold a message for ever, so a stop cannot wait for the count to reach zero.
      outcome.complete(new Outcome(null, root.error()));
    }
  }

  /**
   * Refuses a scope's closing commit after a failure. Past the run's own, a stop comes too late.
   */
  synchronized void beforeLastCommit(RunScope scope) {
    scope.refuseIfFailed();
    committing |= scope == root;
  }

  synchronized void transactionUsed(Transaction transaction) {
    transactions.add(transaction);
  }

  synchronized void transactionEnded(Transaction transaction) {
    transactions.remove(transaction);
  }

  boolean isCancelled() {
    return cancellation != null;
  }

  void throwIfCancelled() {
    FlowException stop = cancellation;
    if (stop != null) {
      throw stop;
    }
  }

  Engine engine() {
    return engine;
  }

  RunScope root() {
    return root;
  }

  OpenRows openRows() {
    return openRows;
  }

  long startMillis() {
    return startMillis;
  }
}
