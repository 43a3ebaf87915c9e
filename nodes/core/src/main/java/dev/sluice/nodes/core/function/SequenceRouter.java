package dev.sluice.nodes.core.function;

import dev.sluice.api.FlowException;
import dev.sluice.api.Message;
import dev.sluice.api.node.Delivery;
import dev.sluice.api.node.Receiver;
import dev.sluice.expressions.nodered.JavaScript;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** A switch that holds the messages of a sequence until it has them all. */
final class SequenceRouter implements Receiver {
  private final Router router;
  private final boolean renumbers;
  private final Map<String, Sequence> incomplete = new HashMap<>();

  private static final class Sequence {
    private final List<Message> messages = new ArrayList<>();
    private final List<Delivery> parked = new ArrayList<>();
    private long count = -1;
  }

  private record Routed(int output, Message message) {}

  SequenceRouter(Router router, boolean renumbers) {
    this.router = router;
    this.renumbers = renumbers;
  }

  @Override
  public boolean needsArray() {
    return router.needsArray();
  }

  @Override
  public void receive(Message message, Delivery delivery) {
    SequencePlace place = SequencePlace.of(message);
    if (place == null || !place.isIdentified()) {
      router.receive(message, delivery);
      return;
    }
    String id = JavaScript.toText(place.id());
    Sequence sequence = incomplete.computeIfAbsent(id, unused -> new Sequence());
    sequence.messages.add(message);
    if (place.count() instanceof Number count) {
      sequence.count = count.longValue();
    }
    if (sequence.messages.size() != sequence.count) {
      sequence.parked.add(delivery);
      delivery.parkForMore();
      return;
    }
    incomplete.remove(id);
    release(sequence, delivery);
    sequence.parked.forEach(Delivery::drop);
    delivery.drop();
  }

  private void release(Sequence sequence, Delivery delivery) {
    List<Routed> routed = new ArrayList<>();
    for (Message message : sequence.messages) {
      placeOf(message).setCount(sequence.count);
      try {
        router.route(message, (output, sent) -> routed.add(new Routed(output, sent)));
      } catch (FlowException e) {
        delivery.report(e, message);
      }
    }
    if (renumbers) {
      routed.stream()
          .collect(Collectors.groupingBy(Routed::output))
          .values()
          .forEach(SequenceRouter::renumber);
    }
    routed.forEach(each -> delivery.send(each.output, each.message));
  }

  private static void renumber(List<Routed> sequence) {
    String id = Message.newId();
    for (int index = 0; index < sequence.size(); index++) {
      placeOf(sequence.get(index).message).moveTo(id, index, sequence.size());
    }
  }

  private static SequencePlace placeOf(Message message) {
    return Objects.requireNonNull(SequencePlace.of(message));
  }
}
