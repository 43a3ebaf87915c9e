package dev.sluice.engine.run;

import dev.sluice.engine.files.FileWork;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * The open work of runs that have succeeded and wait to share a commit. The next run of their
 * trigger goes on in the same transaction, behind a savepoint. One run has it at a time.
 */
final class Backlog {

  /** Each is a subtransaction that holds a lock on the server. */
  private static final int MOST_RUNS = 500;

  private static final Duration LONGEST_WAIT = Duration.ofMillis(250);

  private final long startNanos = System.nanoTime();
  private final List<RunScope> waiting = new ArrayList<>();
  private List<Enlisted> enlisted = List.of();
  private Advance advance = Advance.NONE;
  final FileWork files;

  Backlog(FileWork files) {
    this.files = files;
  }

  boolean isFull() {
    return waiting.size() >= MOST_RUNS || System.nanoTime() - startNanos > LONGEST_WAIT.toNanos();
  }

  void add(RunScope run, List<Enlisted> all, Advance more) {
    waiting.add(run);
    enlisted = List.copyOf(all);
    advance = advance.followedBy(more);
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
