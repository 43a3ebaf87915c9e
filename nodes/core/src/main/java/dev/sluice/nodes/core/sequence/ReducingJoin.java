package dev.sluice.nodes.core.sequence;

import dev.sluice.api.Message;
import dev.sluice.api.node.Delivery;
import dev.sluice.api.node.NodeContext;
import dev.sluice.api.value.Fields;
import dev.sluice.api.value.Values;
import dev.sluice.expressions.JsonataFailure;
import dev.sluice.expressions.nodered.NodeJsonata;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** Folds each whole sequence into the payload of its last message. */
final class ReducingJoin extends Gathering<Sequence> {
  private final Reduction.Fold fold;

  ReducingJoin(Reduction.Fold fold, NodeContext node) {
    super(node);
    this.fold = fold;
  }

  @Override
  public void receive(Message message, Delivery delivery) {
    Parts parts = Parts.of(message);
    if (parts == null) {
      delivery.finish(message);
      return;
    }
    Sequence sequence = groups.open(parts.id(), key -> new Sequence(groups, key));
    sequence.add(message, delivery);
    if (sequence.isWhole()) {
      sequence.finish(last -> last.send(0, reduceOrFail(sequence.held())));
    } else {
      delivery.parkForMore(sequence);
    }
  }

  private Message reduceOrFail(List<Held> held) {
    try {
      return reduce(held);
    } catch (JsonataFailure e) {
      throw e.withCode();
    }
  }

  private Message reduce(List<Held> held) {
    Comparator<Message> byIndex = Comparator.comparingLong(message -> Parts.in(message).index());
    List<Message> messages =
        held.stream()
            .map(Held::message)
            .sorted(fold.backwards() ? byIndex.reversed() : byIndex)
            .toList();
    Map<String, Object> variables = new Fields();
    variables.put("N", (long) messages.size());
    variables.put("A", Values.copy(fold.first().evaluate(new Message(), node)));
    for (Message message : messages) {
      variables.put("I", Parts.in(message).index());
      variables.put("A", fold.step().evaluate(message.properties(), node, variables));
    }
    variables.remove("I");
    NodeJsonata fixup = fold.fixup();
    Object result =
        fixup == null ? variables.get("A") : fixup.evaluate(new Fields(), node, variables);
    return messages.get(messages.size() - 1).setPayload(result);
  }
}
