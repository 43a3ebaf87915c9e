package dev.sluice.nodes.core.sequence;

import dev.sluice.api.FlowException;
import dev.sluice.api.Message;
import dev.sluice.api.node.Delivery;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** A group whose messages are kept whole, each with its delivery. */
class Sequence extends Groups.Group {
  private final List<Held> held = new ArrayList<>();
  private long count;

  Sequence(Groups<?> owner, Object key) {
    super(owner, key);
  }

  /** Adds a message without parking it, as it may be the one that all have waited for. */
  final void add(Message message, Delivery delivery) {
    held.add(new Held(message, delivery));
    resize(held.size());
    Parts parts = Parts.of(message);
    if (count == 0 && parts != null) {
      count = parts.count();
    }
  }

  final boolean isWhole() {
    return held.size() == count;
  }

  /** In the order of their arrival. */
  final List<Held> held() {
    return held;
  }

  final Held latest() {
    return held.get(held.size() - 1);
  }

  /**
   * Closes it and does its work, after which all its messages are done. An error is the last one's.
   */
  final void finish(Consumer<Delivery> work) {
    close();
    Held last = latest();
    try {
      work.accept(last.delivery());
    } catch (FlowException e) {
      last.delivery().fail(e);
    } finally {
      end(true);
    }
  }

  @Override
  final long expected() {
    return count;
  }

  @Override
  final void report(FlowException error) {
    latest().delivery().report(error, latest().message());
  }

  @Override
  final void end(boolean completed) {
    held.forEach(completed ? each -> each.delivery().done() : each -> each.delivery().drop());
  }
}
