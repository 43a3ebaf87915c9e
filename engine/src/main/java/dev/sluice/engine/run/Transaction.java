package dev.sluice.engine.run;

import dev.sluice.api.FlowException;
import dev.sluice.api.ProjectFolder;
import dev.sluice.api.rows.Rows;
import dev.sluice.api.transaction.Participant;
import dev.sluice.api.transaction.Resource;
import dev.sluice.engine.commit.Advance;
import dev.sluice.engine.commit.Bookkeeper;
import dev.sluice.engine.commit.Commit;
import dev.sluice.engine.commit.Enlisted;
import dev.sluice.engine.files.FileWork;
import dev.sluice.engine.files.Layer;
import dev.sluice.jdbc.Session;
import java.nio.file.Path;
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
  private volatile SharedCommit.@Nullable Share share;
  private volatile Runnable afterEnd = () -> {};
  private volatile boolean ended;

  Transaction(RunScope scope, @Nullable Transaction outer) {
    this.scope = scope;
    this.outer = outer;
  }

  /** Goes on with the open work of earlier runs. Comes before any other use. */
  void inherit(SharedCommit.Share own) {
    share = own;
    enlisted.addAll(own.whole().enlisted());
    files = own.whole().files();
    scope.run().rollback().transactionUsed(this);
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

  /** Whether another run may have to wait for what it has written. */
  boolean hasSharedWrites() {
    FileWork work = files;
    return (work != null && work.hasUncommittedChanges())
        || enlisted.stream().anyMatch(Enlisted::hasLastingWrites);
  }

  /** Ends the transactions that have only read, and gives back connections that hold no state. */
  void endReading() {
    for (Enlisted entry : List.copyOf(enlisted)) {
      if (!entry.resource().isOnePerRun() && entry.participant() instanceof Session session) {
        session.commit();
        if (session.isReplaceable()) {
          enlisted.remove(entry);
          session.close();
        }
      }
    }
  }

  /** Whether rows were refused that any of the runs that share it may have written. */
  boolean isSpoiled() {
    return share != null && enlisted.stream().anyMatch(Enlisted::isSpoiled);
  }

  boolean usesTemporaryDatabase() {
    return enlisted.stream().anyMatch(entry -> entry.resource().isOnePerRun());
  }

  /** Only the holder of the transaction's turn calls this, so nothing is opened twice. */
  @SuppressWarnings("unchecked") // A participant was opened by the resource that it is stored with.
  <T extends Participant> T enlist(Resource<T> resource) {
    Enlisted known = find(resource);
    if (known != null) {
      SharedCommit.Share own = share;
      if (own != null) {
        own.protect(known);
      }
      return (T) known.participant();
    }
    for (Transaction around = outer; around != null; around = around.outer) {
      Enlisted waiting = around.find(resource);
      if (waiting != null && waiting.participant().hasUncommittedWrites()) {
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

  private @Nullable Enlisted find(Resource<?> resource) {
    for (Enlisted entry : enlisted) {
      if (entry.resource().equals(resource)) {
        return entry;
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
      work =
          new FileWork(
              surroundings().service(ProjectFolder.class),
              surroundings().bookkeeper().journals(),
              outer == null ? null : outer.files());
      files = work;
    }
    return work;
  }

  /** The layer of file changes that only a rollback undoes. */
  Layer baseLayer() {
    SharedCommit.Share own = share;
    return own == null ? files().base() : own.layer();
  }

  /** A commit point. Rows are spooled first, as their cursors and files may not last. */
  void commit(Advance advance) {
    spoolRows();
    if (surroundings().isDryRun()) {
      enlisted.forEach(Enlisted::spoolReader);
      return;
    }
    epoch.incrementAndGet();
    List<Path> written = files().writtenIn(baseLayer());
    SharedCommit.Share own = share;
    if (own == null) {
      commitAlone(advance);
    } else {
      commitShared(own.whole(), own.whole().advance().followedBy(advance));
    }
    scope.run().trace().wrote(written);
  }

  /** Tells the history of work that stays even if the run fails, and that no position covers. */
  private void commitAlone(Advance advance) {
    long databases = enlisted.stream().filter(Enlisted::hasLastingWrites).count();
    boolean lasts = databases > 0 || files().hasAppends() || !advance.post().published().isEmpty();
    boolean runGoesOn = !advance.endsRun() || outer != null;
    boolean hasPosition = runGoesOn && !advance.marks().isEmpty();
    try {
      perform(advance);
    } catch (FlowException e) {
      if (lasts && ((e.isPassing() && !hasPosition) || databases > 1)) {
        scope.run().trace().stored("the commit that failed");
      }
      throw e;
    }
    if (lasts && !hasPosition) {
      scope.run().trace().committed("a commit before the failure");
    }
  }

  void spoolRows() {
    scope.run().openRows().ownedBy(owner -> owner.transaction() == this).forEach(Rows::spool);
  }

  private void perform(Advance advance) {
    scope.run().rollback().transactionUsed(this);
    Bookkeeper bookkeeper = surroundings().bookkeeper();
    if (scope.run().wouldBeRepeated()) {
      // Another process may be repeating it already.
      bookkeeper.claims().confirm();
    }
    new Commit(bookkeeper, surroundings().saver(), enlisted, files(), advance).perform(scope::tidy);
  }

  /** The earlier runs end once the files are settled, which {@link #end} sees to. */
  private void commitShared(SharedCommit shared, Advance advance) {
    share = null;
    try {
      perform(advance);
      afterEnd = shared::committed;
    } catch (RuntimeException | Error e) {
      afterEnd = shared::undone;
      if (scope.error() == null) {
        scope.run().postpone();
      }
      throw e;
    }
  }

  /** Ends without its last commit, which a later run is to make. Null if that cannot be. */
  synchronized @Nullable SharedCommit leaveOpen(Advance advance) {
    SharedCommit.Share own = share;
    boolean worthIt = own == null ? hasOpenWork() || advance.changesState() : !own.whole().isFull();
    if (!worthIt || !enlisted.stream().allMatch(Enlisted::canBeShared)) {
      return null;
    }
    spoolRows();
    scope.run().trace().wrote(files().writtenIn(baseLayer()));
    if (own != null) {
      own.keep();
    }
    SharedCommit shared = own == null ? new SharedCommit(files()) : own.whole();
    shared.add(scope, enlisted, advance);
    ended = true;
    scope.run().rollback().transactionEnded(this);
    return shared;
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
    SharedCommit.Share own = share;
    if (isSpoiled()) {
      scope.run().postpone();
    }
    boolean kept = committed || (own != null && rescue(own));
    for (Enlisted entry : enlisted) {
      if (!kept) {
        scope.tidy(entry.participant()::rollback);
      }
      scope.tidy(entry.participant()::close);
    }
    FileWork work = files;
    if (work != null) {
      scope.tidy(kept ? work::purge : work::rollback);
    }
    afterEnd.run();
    scope.run().rollback().transactionEnded(this);
  }

  /** Undoes this run's work, and commits that of the earlier ones. Returns whether it could. */
  private boolean rescue(SharedCommit.Share own) {
    SharedCommit earlier = own.whole();
    afterEnd = earlier::undone;
    try {
      own.undo(enlisted);
      commitShared(earlier, earlier.advance());
      return true;
    } catch (FlowException e) {
      // They are repeated, and meet the fault themselves if it lasts.
      return false;
    }
  }

  private Surroundings surroundings() {
    return scope.run().engine().surroundings();
  }
}
