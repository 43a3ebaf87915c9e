package dev.sluice.engine.run;

import dev.sluice.api.FlowException;
import dev.sluice.api.LogLevel;
import dev.sluice.api.Message;
import dev.sluice.api.Variables;
import dev.sluice.api.node.Delivery;
import dev.sluice.api.node.Nesting;
import dev.sluice.api.node.Outcome;
import dev.sluice.api.option.Body;
import dev.sluice.api.rows.RowSource;
import dev.sluice.api.rows.Rows;
import dev.sluice.api.transaction.CommitPoint;
import dev.sluice.api.transaction.Participant;
import dev.sluice.api.transaction.Resource;
import dev.sluice.api.transaction.RunFiles;
import dev.sluice.engine.rows.SharedRows;
import java.time.Clock;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A message on its way to a node, and then that node's handle on the run. */
final class Envelope implements Delivery, Runnable {
  private final RunScope scope;
  private final LiveNode node;
  private @Nullable Message message;
  private boolean ended;

  Envelope(RunScope scope, LiveNode node, Message message) {
    this.scope = scope;
    this.node = node;
    this.message = message;
  }

  @Override
  public void run() {
    Message delivered = Objects.requireNonNull(message);
    message = null;
    if (scope.run().isCancelled()) {
      done();
      return;
    }
    try {
      node.receive(delivered, this);
    } catch (RuntimeException | Error e) {
      failWith(e);
    }
  }

  @Override
  public void send(int output, Message sent) {
    scope.send(node.wiredTo(output), sent);
  }

  @Override
  public void done() {
    if (!ended) {
      ended = true;
      scope.release();
    }
  }

  @Override
  public void fail(FlowException error) {
    failWith(error);
  }

  private void failWith(Throwable error) {
    if (!ended) {
      scope.fail(blame(error));
      done();
    }
  }

  private StepFailure blame(Throwable error) {
    return StepFailure.at(node.label(), error, surroundings().secrets());
  }

  @Override
  public <T> void blocking(Supplier<T> work, Consumer<T> then) {
    offload(null, work, then);
  }

  /**
   * Like {@link #blocking}, once it is this scope's turn on the transaction that a connection is
   * part of.
   */
  <T> void withConnection(String name, Supplier<T> work, Consumer<T> then) {
    offload(scope.transactionFor(surroundings().connection(name)), work, then);
  }

  @Override
  public void commit(Runnable then) {
    Supplier<Boolean> commit =
        () -> {
          scope.commit();
          return true;
        };
    offload(scope.transaction(), commit, committed -> then.run());
  }

  private <T> void offload(@Nullable Transaction transaction, Supplier<T> work, Consumer<T> then) {
    scope.retain();
    SerialExecutor.Job job =
        () -> {
          Runnable next = attempt(work, then);
          return () -> {
            // The next step in line starts only now, so that results keep their order.
            resume(next);
            scope.turns().release(transaction);
            scope.release();
          };
        };
    scope.turns().take(transaction, () -> scope.executor().offload(job));
  }

  private <T> Runnable attempt(Supplier<T> work, Consumer<T> then) {
    Run run = scope.run();
    run.jobStarted();
    try {
      run.throwIfCancelled();
      T result = work.get();
      return () -> then.accept(result);
    } catch (RuntimeException | Error e) {
      return () -> failWith(e);
    } finally {
      run.jobEnded();
    }
  }

  private void resume(Runnable callback) {
    try {
      if (!ended) {
        callback.run();
      }
    } catch (RuntimeException | Error e) {
      failWith(e);
    }
  }

  @Override
  public void enter(Body body, Nesting nesting, Message first, Consumer<Outcome> then) {
    nest(nesting, then).begin(node.wiredTo(body.output()), first);
  }

  @Override
  public void iterate(Body body, Nesting nesting, Message first, Consumer<Outcome> then) {
    nest(nesting, then).withoutRowsInResult().begin(node.wiredTo(body.output()), first);
  }

  private RunScope nest(Nesting nesting, Consumer<Outcome> then) {
    return scope.nest(
        nesting, scope.flow(), scope.variables().parameters(), node.label(), onEnd(then));
  }

  @Override
  public void call(
      String flow, Map<String, Object> parameters, Message first, Consumer<Outcome> then) {
    LiveFlow called = scope.run().engine().live(surroundings().flow(flow));
    scope
        .nest(
            Nesting.JOINED,
            called,
            called.flow().parametersWith(parameters),
            node.label(),
            onEnd(then))
        .begin(called.entry(), first);
  }

  private Consumer<Outcome> onEnd(Consumer<Outcome> then) {
    return outcome ->
        scope
            .executor()
            .execute(
                () -> {
                  resume(() -> then.accept(outcome));
                  scope.release();
                });
  }

  @Override
  public Variables variables() {
    return scope.variables();
  }

  @Override
  public Clock clock() {
    return surroundings().clock();
  }

  @Override
  public RunFiles files() {
    return scope.files();
  }

  @Override
  public Rows rows(RowSource source) {
    return SharedRows.of(source, new StepRows(scope, node.node()));
  }

  @Override
  public <T extends Participant> T enlist(Resource<T> resource) {
    return scope.enlist(resource);
  }

  @Override
  public <T> T service(Class<T> type) {
    if (type == CommitPoint.class) {
      CommitPoint commitPoint = scope::commit;
      return type.cast(commitPoint);
    }
    return surroundings().service(type);
  }

  @Override
  public void log(LogLevel level, String text) {
    scope.run().engine().log(level, node.label(), text);
  }

  private Surroundings surroundings() {
    return scope.run().engine().surroundings();
  }
}
