package dev.sluice.nodes.core.wiring;

import dev.sluice.api.Message;
import dev.sluice.api.node.Delivery;
import dev.sluice.api.node.NodeContext;
import dev.sluice.api.node.Timer;
import dev.sluice.api.value.Values;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** The calls of a flow file that wait for a {@code link out} to return. They outlast a deploy. */
public final class LinkCalls {
  private final Map<String, Consumer<Message>> waiting = new HashMap<>();
  private final Map<String, Consumer<Message>> lateAnswers = new HashMap<>();

  private LinkCalls() {}

  public static LinkCalls of(NodeContext context) {
    return context.shared(LinkCalls.class, LinkCalls::new);
  }

  /**
   * Sends a message to a {@code link in}, and calls back with the answer, or else when the time is
   * up.
   */
  public void call(
      NodeContext caller,
      Delivery delivery,
      String target,
      Message message,
      Duration timeout,
      Consumer<Message> onAnswer,
      Runnable onTimeout) {
    String id = Message.newId();
    Timer deadline =
        caller.after(
            timeout,
            () -> {
              waiting.remove(id);
              onTimeout.run();
            });
    waiting.put(
        id,
        answer -> {
          deadline.cancel();
          onAnswer.accept(answer);
        });
    List<Object> calls =
        message.get(LinkTargets.CALLS) instanceof List<?> earlier
            ? Values.array(earlier)
            : new ArrayList<>();
    calls.add(new LinkedHashMap<>(Map.of("id", id, "node", caller.info().id())));
    delivery.sendTo(target, message.set(LinkTargets.CALLS, calls));
  }

  /**
   * Has a node take answers that come after the first, or after the time is up. Returns what ends
   * that.
   */
  Runnable onLateAnswer(String nodeId, Consumer<Message> take) {
    lateAnswers.put(nodeId, take);
    return () -> lateAnswers.remove(nodeId, take);
  }

  /** Returns whether anybody took the answer. */
  boolean answer(String nodeId, String callId, Message message) {
    Consumer<Message> taker =
        waiting.containsKey(callId) ? waiting.remove(callId) : lateAnswers.get(nodeId);
    if (taker != null) {
      taker.accept(message);
    }
    return taker != null;
  }
}
