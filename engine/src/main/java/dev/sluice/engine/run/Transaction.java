package dev.sluice.engine.run;

import dev.sluice.api.FlowException;
import dev.sluice.api.rows.Rows;
import dev.sluice.api.transaction.Participant;
import dev.sluice.api.transaction.Resource;
import dev.sluice.engine.files.FileWork;
import dev.sluice.engine.state.Saver;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** The open work of a run, or of a loop iteration that commits on its own. Its methods block. */
final class Transaction {
  private final RunScope scope;
  private final @Nullable Transaction outer;
  private final List<Enlisted> enlisted = new CopyOnWriteArrayList<>();
  private final AtomicLong epoch = new AtomicLong();
  private volatile @Nullable FileWork files;
  private volatile boolean ended;

  private record Enlisted(Resource<?> resource, Participant participant) {
    /** A temporary database ends with its run, so even what it has committed counts. */
    boolean holdsData() {
      return resource.isOnePerRun() || participant.hasUncommittedWrites();
    }
  }

  Transaction(RunScope scope, @Nullable Transaction outer) {
    this.scope = scope;
    this.outer = outer;
  }

  /** The scope with which it begins and ends. */
  RunScope scope() {
    return scope;
  }

  /** Changes with each commit, and at the end. */
  long epoch() {
    return epoch.get();
  }

  boolean isUsed() {
    return files != null || !enlisted.isEmpty();
  }

  /** Whether a rollback would undo anything. */
  boolean hasOpenWork() {
    FileWork work = files;
    return isUsed()
        && ((work != null && work.hasChanges()) || enlisted.stream().anyMatch(Enlisted::holdsData));
  }

  /** Only the holder of the transaction's turn calls this, so nothing is opened twice. */
  @SuppressWarnings("unchecked") // A participant was opened by the resource that it is stored with.
  <T extends Participant> T enlist(Resource<T> resource) {
    Participant known = find(resource);
    if (known != null) {
      return (T) known;
    }
    for (Transaction around = outer; around != null; around = around.outer) {
      Participant waiting = around.find(resource);
      if (waiting != null && waiting.hasUncommittedWrites()) {
        throw new FlowException(
            "The run has uncommitted writes on "
                + resource.description()
                + ", which an iteration with its own transaction would wait for. Put a commit step before the loop.");
      }
    }
    T participant = resource.open();
    enlisted.add(new Enlisted(resource, participant));
    return participant;
  }

  private @Nullable Participant find(Resource<?> resource) {
    for (Enlisted entry : enlisted) {
      if (entry.resource().equals(resource)) {
        return entry.participant();
      }
    }
    return null;
  }

  FileWork files() {
    FileWork known = files;
    return known == null ? startFiles() : known;
  }

  private synchronized FileWork startFiles() {
    FileWork work = files;
    if (work == null) {
      Engine engine = scope.run().engine();
      work =
          new FileWork(
              engine.surroundings().home(),
              engine.journalFolder(),
              outer == null ? null : outer.files());
      files = work;
    }
    return work;
  }

  /**
   * A commit point: databases, written files, then Sluice's own state. Rows are spooled first, as
   * their cursors and files may not last.
   */
  void commit() {
    scope.run().openRows().ownedBy(owner -> owner.transaction() == this).forEach(Rows::spool);
    FileWork work = files;
    if (work == null) {
      commitDatabases();
    } else {
      work.commit(this::commitDatabases);
    }
    Saver saver = scope.run().engine().surroundings().saver();
    if (saver.hasUnsaved()) {
      saver.flush();
    }
  }

  private void commitDatabases() {
    epoch.incrementAndGet();
    List<String> committed = new ArrayList<>();
    for (Enlisted entry : enlisted) {
      boolean wrote = entry.participant().hasUncommittedWrites();
      try {
        entry.participant().commit();
      } catch (FlowException e) {
        throw committed.isEmpty()
            ? e
            : new FlowException(
                e.getMessage() + " Already committed: " + String.join(", ", committed) + ".", e);
      }
      if (wrote && !entry.resource().isOnePerRun()) {
        committed.add(entry.resource().description());
      }
    }
  }

  /** Stops the statements under way. Does not block for long. */
  void cancel() {
    enlisted.forEach(entry -> entry.participant().cancel());
  }

  /**
   * Undoes what is open, unless the last commit went through, and gives everything back. Further
   * calls do nothing.
   */
  synchronized void end(boolean committed) {
    if (ended) {
      return;
    }
    ended = true;
    epoch.incrementAndGet();
    for (Enlisted entry : enlisted) {
      if (!committed) {
        scope.tidy(entry.participant()::rollback);
      }
      scope.tidy(entry.participant()::close);
    }
    FileWork work = files;
    if (work != null) {
      scope.tidy(committed ? work::purge : work::rollback);
    }
    scope.run().transactionEnded(this);
  }
}
