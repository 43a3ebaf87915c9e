package dev.sluice.engine.run;

import dev.sluice.engine.threads.Turn;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Work that a step does on a worker, in its turn if it needs a transaction. */
record BlockingJob<T>(
    StepWork envelope,
    RunScope owner,
    @Nullable Transaction transaction,
    Supplier<T> work,
    Consumer<T> then) {

  void start() {
    owner.traffic().jobStarted();
    owner.turns().take(transaction, this::awaitAdmission);
  }

  private void awaitAdmission() {
    Run run = owner.run();
    Turn places = run.holdsAnything() ? null : envelope.node.places();
    run.admission().enter(places, () -> owner.executor().offload(this::onWorker));
  }

  private Runnable onWorker() {
    owner.turns().workingIn(transaction);
    Runnable next = attempt();
    owner.turns().workingIn(null);
    owner.run().admission().leave();
    return () -> {
      // The next step in line starts only now, so that results keep their order.
      envelope.resume(next);
      owner.turns().release(transaction);
      owner.traffic().jobEnded();
    };
  }

  private Runnable attempt() {
    Run run = envelope.scope.run();
    run.rollback().jobStarted();
    long start = System.nanoTime();
    try {
      envelope.scope.throwIfCancelled();
      T result = work.get();
      return () -> then.accept(result);
    } catch (RuntimeException | Error e) {
      return () -> envelope.failWith(e);
    } finally {
      envelope.node.gauges().blocked(System.nanoTime() - start);
      run.rollback().jobEnded();
    }
  }
}
