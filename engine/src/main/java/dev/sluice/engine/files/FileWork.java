package dev.sluice.engine.files;

import dev.sluice.api.FlowException;
import dev.sluice.api.ProjectFolder;
import dev.sluice.api.transaction.RunFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One transaction's changes to files. Any thread may call it. */
public final class FileWork {
  private final Journal journal;
  private final @Nullable FileWork outer;
  private final Layer base = new Layer();
  private final Map<Path, FileHistory> histories = new LinkedHashMap<>();
  private final Deque<Aside> asides = new ArrayDeque<>();
  private final Map<Path, Doomed> doomed = new LinkedHashMap<>();
  private final Set<Path> published;
  private final GlobMatches matches;
  private final FileFaults faults;
  private final Committer committer;
  private volatile boolean changed;

  /**
   * Starts without touching the disk.
   *
   * @param outer the work of the transaction around this one, which this one sees
   */
  public FileWork(ProjectFolder project, Journals journals, @Nullable FileWork outer) {
    this.journal = new Journal(journals, journals.begin());
    this.outer = outer;
    this.published = outer == null ? ConcurrentHashMap.newKeySet() : outer.published;
    this.matches = outer == null ? new GlobMatches() : outer.matches;
    this.faults = new FileFaults(project, journal);
    this.committer = new Committer(journal, faults, published::add);
  }

  /** The layer of changes that only a rollback undoes. */
  public Layer base() {
    return base;
  }

  /**
   * The files as a scope sees them.
   *
   * @param beforeChange throws if the scope may no longer change anything
   */
  public RunFiles view(Layer layer, Runnable beforeChange, Predicate<Path> mayDelete) {
    return new ScopeFiles(this, layer, beforeChange, mayDelete);
  }

  /** Whether a rollback would undo anything. Never waits for a commit under way. */
  public boolean hasChanges() {
    return changed;
  }

  /** Unlike {@link #hasChanges}, leaves out deleted files that only wait to be purged. */
  public synchronized boolean hasUncommittedChanges() {
    return !histories.isEmpty();
  }

  public GlobMatches matches() {
    return matches;
  }

  FileFaults faults() {
    return faults;
  }

  Piece newPiece(Path target) {
    if (outer != null && outer.hasChanged(target)) {
      throw new FlowException(
          "The run has changed "
              + faults.display(target)
              + " outside this loop and not committed it."
              + " Put a commit step before the loop.");
    }
    return Staging.of(target).newPiece(target, journal);
  }

  private synchronized boolean hasChanged(Path target) {
    return histories.containsKey(target) || (outer != null && outer.hasChanged(target));
  }

  synchronized void add(Change change) throws IOException {
    changed = true;
    change.layer.targets.add(change.target);
    if (change.piece != null) {
      matches.noteWritten(change.target);
    }
    histories.computeIfAbsent(change.target, target -> new FileHistory()).add(change);
  }

  synchronized void delete(Path target, Layer layer) throws IOException {
    Change change = Staging.of(target).delete(target, layer, journal);
    if (change.aside != null) {
      asides.push(change.aside);
    }
    add(change);
  }

  synchronized FileContent content(Path file) throws IOException {
    FileContent content = committedContent(file);
    FileHistory history = histories.get(file);
    if (history != null) {
      for (Change change : history.effective()) {
        content = content.after(change);
      }
    }
    return content;
  }

  private FileContent committedContent(Path file) throws IOException {
    if (doomed.containsKey(file)) {
      return FileContent.MISSING;
    }
    return outer == null ? FileContent.onDisk(file) : outer.content(file);
  }

  /** Whether the run has deleted a file, which on another machine is still there. */
  synchronized boolean isDeleted(Path file) {
    FileHistory history = histories.get(file);
    if (history != null) {
      return history.last().piece == null;
    }
    return doomed.containsKey(file) || (outer != null && outer.isDeleted(file));
  }

  /** The newest uncommitted change to a file. */
  synchronized Optional<Change> lastChange(Path file) {
    return Optional.ofNullable(histories.get(file)).map(FileHistory::last);
  }

  /** Whether the run has written a file, before or since its last commit. */
  boolean isWritten(Path file) {
    boolean staged = lastChange(file).filter(change -> change.piece != null).isPresent();
    return staged || published.contains(file) || (outer != null && outer.isWritten(file));
  }

  /** The files to which a commit would give a layer's content. */
  public synchronized List<Path> writtenIn(Layer layer) {
    List<Path> written = new ArrayList<>(0);
    for (Path target : layer.targets) {
      FileHistory history = histories.get(target);
      if (history != null && history.last().piece != null) {
        written.add(target);
      }
    }
    return written;
  }

  /** Whether a commit would add to a file, which unlike replacing one cannot be done twice. */
  public synchronized boolean hasAppends() {
    return histories.values().stream().anyMatch(history -> history.last().isAppend());
  }

  /** The files below a folder that have uncommitted changes. */
  synchronized List<Path> changedIn(Path folder) {
    List<Path> changed = new ArrayList<>(outer == null ? List.of() : outer.changedIn(folder));
    histories.keySet().stream().filter(file -> file.startsWith(folder)).forEach(changed::add);
    return changed;
  }

  /** Makes a scope's changes those of the scope around it. */
  public synchronized void keep(Layer layer, Layer into) {
    for (Path target : layer.targets) {
      FileHistory history = histories.get(target);
      if (history != null) {
        into.targets.add(target);
        faults.attempt("write", target, () -> history.reassign(layer, into));
      }
    }
  }

  public synchronized void undo(Layer layer) {
    for (Path target : layer.targets) {
      FileHistory history = histories.get(target);
      if (history == null) {
        continue;
      }
      for (Change change : history.remove(layer)) {
        faults.attempt("restore", target, () -> undo(change));
      }
      if (history.isEmpty()) {
        histories.remove(target);
      }
    }
  }

  private void undo(Change change) throws IOException {
    change.discard();
    if (change.aside != null) {
      change.aside.restore();
      asides.remove(change.aside);
    }
  }

  /**
   * Makes the staged files durable, commits the databases, puts the files in place, and saves
   * state.
   *
   * @param intent null unless recovery is to finish all of this exactly once
   */
  public synchronized void commit(
      @Nullable Intent intent, Runnable commitDatabases, Runnable saveState) {
    List<Publication> plan = new ArrayList<>();
    histories.forEach(
        (target, history) -> faults.attempt("write", target, () -> prepare(history, plan)));
    noteDoomed();
    committer.commit(plan, intent, commitDatabases, saveState);
    histories.forEach(
        (target, history) -> faults.attempt("tidy up after", target, history::finish));
    histories.clear();
    base.targets.clear();
    changed = !asides.isEmpty() || !doomed.isEmpty();
  }

  private void noteDoomed() {
    boolean differs = false;
    for (FileHistory history : histories.values()) {
      Change last = history.last();
      differs |= doomed.remove(last.target) != null;
      if (last.doomed != null) {
        doomed.put(last.target, last.doomed);
        differs = true;
      }
    }
    if (differs) {
      faults.attemptInJournal(() -> journal.doomed(doomed.values()));
    }
  }

  private void prepare(FileHistory history, List<Publication> plan) throws IOException {
    Publication publication = history.prepare();
    if (publication == null) {
      return;
    }
    if (publication.kind() == Publication.Kind.CREATE && Files.exists(publication.target())) {
      throw faults.alreadyExists(publication.target());
    }
    plan.add(publication);
  }

  /** Ends the work after its last commit: deleted files are now gone for good. */
  public synchronized void purge() {
    try {
      if (!asides.isEmpty() || !doomed.isEmpty()) {
        faults.attemptInJournal(journal::purging);
      }
      asides.forEach(aside -> faults.attempt("delete", aside.original(), aside::purge));
      doomed.values().forEach(each -> faults.attempt("delete", each.file(), each::purge));
      faults.attemptInJournal(journal::finish);
    } finally {
      asides.clear();
      doomed.clear();
      faults.attemptInJournal(journal::leave);
    }
  }

  /**
   * Ends the work after a failure. Deleted files come back, even from before a commit point, as the
   * run will be repeated.
   */
  public synchronized void rollback() {
    try {
      // First, as the rest may need a server that is away.
      if (committer.unfinished() != Committer.Unfinished.ALL) {
        asides.forEach(aside -> faults.attempt("restore", aside.original(), aside::restore));
      }
      if (committer.unfinished() == Committer.Unfinished.NOTHING) {
        histories.forEach(
            (target, history) -> faults.attempt("tidy up after", target, history::discard));
        faults.attemptInJournal(journal::finish);
      }
    } finally {
      histories.clear();
      asides.clear();
      doomed.clear();
      faults.attemptInJournal(journal::leave);
    }
  }
}
