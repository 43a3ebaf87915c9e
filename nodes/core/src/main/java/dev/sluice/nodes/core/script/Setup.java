package dev.sluice.nodes.core.script;

import dev.sluice.api.FlowException;
import dev.sluice.api.LogLevel;
import dev.sluice.nodes.core.script.graal.Thrown;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A node's setup code, and the messages that wait for it. */
final class Setup implements Settling {
  private final Script script;
  private final FileScripts scripts;
  private final Queue<Invocation> waiting = new ArrayDeque<>();
  private boolean ready;
  private @Nullable FlowException failure;

  Setup(Script script, FileScripts scripts) {
    this.script = script;
    this.scripts = scripts;
  }

  void run(Supplier<Object> code) {
    scripts.turn(new Cause(script, null, null), () -> await(code.get(), scripts), this::rejected);
  }

  /** Runs an invocation once the code has finished, or fails it if the code did. */
  void then(Invocation invocation) {
    if (!ready) {
      waiting.add(invocation);
    } else if (failure == null) {
      invocation.run();
    } else {
      invocation.delivery().fail(failure);
    }
  }

  @Override
  public void fulfilled(Object value) {
    // Each message needs a turn of its own, after this one.
    script.context().execute(this::release);
  }

  @Override
  public void rejected(Thrown reason) {
    failure = script.errorOf(reason);
    script.context().log(LogLevel.ERROR, failure.getMessage());
    script.context().execute(this::release);
  }

  private void release() {
    ready = true;
    while (!waiting.isEmpty()) {
      Invocation invocation = waiting.remove();
      if (invocation.delivery().holdsRun()) {
        then(invocation);
      } else {
        invocation.delivery().drop();
      }
    }
  }
}
