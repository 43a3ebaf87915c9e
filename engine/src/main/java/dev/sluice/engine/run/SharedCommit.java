package dev.sluice.engine.run;

import dev.sluice.api.transaction.Savepoint;
import dev.sluice.engine.commit.Advance;
import dev.sluice.engine.commit.Enlisted;
import dev.sluice.engine.files.FileWork;
import dev.sluice.engine.files.Layer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/**
 * The open work of runs that have succeeded and wait to commit together. The next run of their
 * trigger goes on in the same transaction, with a {@link Share} of its own. One run has it at a
 * time.
 */
final class SharedCommit {
  /** Each is a subtransaction that holds a lock on the server. */
  private static final int MOST_RUNS = 500;

  private static final Duration LONGEST_WAIT = Duration.ofMillis(250);

  private final long startNanos = System.nanoTime();
  private final FileWork files;
  private final List<RunScope> waiting = new ArrayList<>();
  private List<Enlisted> enlisted = List.of();
  private Advance advance = Advance.NONE;

  SharedCommit(FileWork files) {
    this.files = files;
  }

  /** The work that the latest run adds, which can be undone alone. */
  final class Share {
    private final boolean mayHoldRows;
    private final Layer layer = new Layer();
    private final Map<Enlisted, Savepoint> savepoints = new ConcurrentHashMap<>();

    private Share(boolean mayHoldRows) {
      this.mayHoldRows = mayHoldRows;
    }

    SharedCommit whole() {
      return SharedCommit.this;
    }

    Layer layer() {
      return layer;
    }

    /** Sets a savepoint when the run first uses a database of the earlier ones. */
    void protect(Enlisted used) {
      if (enlisted.contains(used)) {
        savepoints.computeIfAbsent(used, entry -> entry.resume(mayHoldRows));
      }
    }

    void keep() {
      files.keep(layer, files.base());
    }

    /** Takes all that the transaction has enlisted, in this run and the earlier ones. */
    void undo(List<Enlisted> all) {
      for (Enlisted entry : all) {
        if (!enlisted.contains(entry)) {
          entry.participant().rollback();
        }
      }
      savepoints.values().forEach(Savepoint::undo);
      files.undo(layer);
    }
  }

  /**
   * Makes room for the next run's work.
   *
   * @param mayHoldRows whether its rows may wait to be sent together with those of later runs
   */
  Share nextShare(boolean mayHoldRows) {
    return new Share(mayHoldRows);
  }

  boolean isFull() {
    return waiting.size() >= MOST_RUNS || System.nanoTime() - startNanos > LONGEST_WAIT.toNanos();
  }

  /** Has a run that has succeeded wait for the commit. */
  void add(RunScope run, List<Enlisted> all, Advance more) {
    waiting.add(run);
    enlisted = List.copyOf(all);
    advance = advance.followedBy(more);
  }

  FileWork files() {
    return files;
  }

  List<Enlisted> enlisted() {
    return enlisted;
  }

  Advance advance() {
    return advance;
  }

  void committed() {
    endAll(scope -> {});
  }

  /** Nobody knows which run is at fault, so each has to be repeated alone. */
  void undone() {
    endAll(scope -> scope.run().postpone());
  }

  private void endAll(Consumer<RunScope> before) {
    List<RunScope> ended = List.copyOf(waiting);
    waiting.clear();
    for (RunScope scope : ended) {
      scope
          .executor()
          .execute(
              () -> {
                before.accept(scope);
                scope.end();
              });
    }
  }
}
