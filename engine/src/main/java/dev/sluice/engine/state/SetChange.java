package dev.sluice.engine.state;

import dev.sluice.api.transaction.Participant;
import dev.sluice.api.transaction.Resource;
import dev.sluice.api.transaction.Savepoint;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * What becomes of some stored sets when a scope commits, or is undone. Each change enlists by
 * itself, so that parallel iterations can be undone in any order.
 */
final class SetChange implements Resource<SetChange>, Participant, Savepoint {
  private final Runnable beforeCommit;
  private final Runnable onCommit;
  private final Runnable onUndo;
  private final AtomicBoolean open = new AtomicBoolean(true);

  private SetChange(Runnable beforeCommit, Runnable onCommit, Runnable onUndo) {
    this.beforeCommit = beforeCommit;
    this.onCommit = onCommit;
    this.onUndo = onUndo;
  }

  /** It comes before the commit, so that a crash cannot lose a set whose number was committed. */
  static SetChange keeping(Runnable keep, Runnable onUndo) {
    return new SetChange(keep, () -> {}, onUndo);
  }

  /** It comes with the commit, so that nothing goes because of a run that failed. */
  static SetChange givingUp(Runnable giveUp) {
    return new SetChange(() -> {}, giveUp, () -> {});
  }

  @Override
  public String description() {
    return "the stored sets";
  }

  @Override
  public SetChange open() {
    return this;
  }

  @Override
  public void prepare() {
    if (open.get()) {
      beforeCommit.run();
    }
  }

  @Override
  public void commit() {
    if (open.getAndSet(false)) {
      onCommit.run();
    }
  }

  @Override
  public void rollback() {
    if (open.getAndSet(false)) {
      onUndo.run();
    }
  }

  @Override
  public Savepoint savepoint() {
    return this;
  }

  @Override
  public void undo() {
    rollback();
  }

  @Override
  public void release() {}

  /** It holds no lock that another run could wait for. */
  @Override
  public boolean hasUncommittedWrites() {
    return false;
  }

  @Override
  public void cancel() {}

  @Override
  public void close() {}
}
