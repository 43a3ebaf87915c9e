package dev.sluice.nodes.core.sequence;

import dev.sluice.api.FlowException;
import dev.sluice.api.Message;
import dev.sluice.api.node.Delivery;
import dev.sluice.api.node.NodeContext;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Puts one whole sequence of each topic in a row. */
final class Concatenator extends Batcher<Concatenator.Member> {
  private final List<String> topics;

  /** Oldest first. No queue is empty. */
  private final Map<Line, Set<Member>> queues = new HashMap<>();

  private record Line(Object lane, String topic) {}

  private record Name(Line line, String id) {}

  Concatenator(List<String> topics, NodeContext node) {
    super(node);
    this.topics = topics;
  }

  @Override
  void take(Message message, Delivery delivery) {
    if (!(message.get("topic") instanceof String topic) || !topics.contains(topic)) {
      delivery.drop();
      return;
    }
    Parts parts = Parts.of(message);
    if (parts == null || !isCountable(parts)) {
      throw new FlowException("no parts property in message");
    }
    Name name = new Name(new Line(delivery.lane(), topic), parts.id());
    Member member = groups.open(name, unused -> new Member(name));
    member.add(message, delivery);
    if (member.isWhole()) {
      sendWhileWhole(delivery);
    }
    // This does nothing if the message has left.
    delivery.parkForMore(member);
  }

  /** Of streamed rows, only the last has a count. */
  private static boolean isCountable(Parts parts) {
    return parts.has(Parts.ID)
        && parts.has(Parts.INDEX)
        && (parts.has(Parts.COUNT) || "array".equals(parts.get(Parts.TYPE)));
  }

  private void sendWhileWhole(Delivery delivery) {
    Delivery carrier = delivery.hold();
    List<Member> row = oldest(delivery.lane());
    while (row.size() == topics.size() && row.stream().allMatch(Member::isWhole)) {
      send(row, carrier);
      row = oldest(delivery.lane());
    }
    carrier.drop();
  }

  /** The oldest sequence of each topic that has one. A topic may be named twice. */
  private List<Member> oldest(Object lane) {
    return topics.stream()
        .map(topic -> queues.get(new Line(lane, topic)))
        .filter(Objects::nonNull)
        .map(queue -> queue.iterator().next())
        .toList();
  }

  private static void send(List<Member> row, Delivery carrier) {
    sendSequence(row.stream().flatMap(member -> member.held().stream()).toList(), true, carrier);
    row.forEach(Member::reset);
  }

  final class Member extends Sequence {
    private final Line line;

    private Member(Name name) {
      super(groups, name);
      line = name.line();
      queues.computeIfAbsent(line, unused -> new LinkedHashSet<>()).add(this);
    }

    @Override
    void close() {
      super.close();
      Set<Member> queue = queues.get(line);
      if (queue != null && queue.remove(this) && queue.isEmpty()) {
        queues.remove(line);
      }
    }

    @Override
    public boolean sendLeftovers() {
      while (size() > 0) {
        send(oldest(line.lane()), latest().delivery());
      }
      return true;
    }
  }
}
