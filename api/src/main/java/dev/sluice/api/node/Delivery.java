package dev.sluice.api.node;

import dev.sluice.api.FlowException;
import dev.sluice.api.Message;
import dev.sluice.api.Scope;
import dev.sluice.api.option.Body;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * One message at one node. Its run cannot end before {@link #done} or {@link #fail} is called.
 *
 * <p>Call these methods on the flow file's serial executor, where all callbacks arrive too. A
 * callback that throws fails the delivery.
 */
public interface Delivery extends Scope {
  /** Hands a message to whatever is wired to an output, counted from 0. Never blocks. */
  void send(int output, Message message);

  void done();

  void fail(FlowException error);

  /** Sends a message from the first output and ends the delivery. */
  default void finish(Message message) {
    send(0, message);
    done();
  }

  /**
   * Runs work on a worker, in turn with the scope's blocking steps. If it throws, the delivery
   * fails.
   */
  <T> void blocking(Supplier<T> work, Consumer<T> then);

  /** Runs nested steps as a scope of their own. */
  void enter(Body body, Nesting nesting, Message message, Consumer<Outcome> then);

  /** Like {@link #enter}, for a result that is only looked at: rows in it end with the scope. */
  void iterate(Body body, Nesting nesting, Message message, Consumer<Outcome> then);

  /** Runs another flow as a nested scope, with its parameters overridden by those given. */
  void call(String flow, Map<String, Object> parameters, Message message, Consumer<Outcome> then);

  /** A commit point: commits the open work of the run, then goes on. */
  void commit(Runnable then);
}
