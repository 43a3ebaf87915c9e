package dev.sluice.cli;

import dev.sluice.api.FlowException;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * Takes over Ctrl-C and SIGTERM. A shutdown hook would not do: it cannot set the exit status, and
 * the hooks of libraries would close what the last runs still need.
 */
final class StopSignals {
  private static final int INTERRUPTED = 130;

  private final CompletableFuture<Boolean> first = new CompletableFuture<>();

  private StopSignals() {}

  /** Completes at the first signal. A second one ends the process at once. */
  static CompletableFuture<?> first() {
    StopSignals signals = new StopSignals();
    try {
      handle(signals::received);
    } catch (ReflectiveOperationException e) {
      throw new FlowException("This Java lacks the module jdk.unsupported. Use a full JDK.", e);
    }
    return signals.first;
  }

  /** By reflection, as the compiler's warning about sun.misc cannot be turned off. */
  private static void handle(Runnable action) throws ReflectiveOperationException {
    Class<?> signal = Class.forName("sun.misc.Signal");
    Class<?> handlerType = Class.forName("sun.misc.SignalHandler");
    MethodHandle run =
        MethodHandles.publicLookup()
            .findVirtual(Runnable.class, "run", MethodType.methodType(void.class));
    Object handler =
        MethodHandleProxies.asInterfaceInstance(
            handlerType, MethodHandles.dropArguments(run.bindTo(action), 0, signal));
    for (String name : List.of("INT", "TERM")) {
      signal
          .getMethod("handle", signal, handlerType)
          .invoke(null, signal.getConstructor(String.class).newInstance(name), handler);
    }
  }

  private void received() {
    if (!first.complete(true)) {
      System.exit(INTERRUPTED);
    }
  }
}
