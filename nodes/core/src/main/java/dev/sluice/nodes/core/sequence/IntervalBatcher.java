package dev.sluice.nodes.core.sequence;

import dev.sluice.api.Message;
import dev.sluice.api.node.Delivery;
import dev.sluice.api.node.NodeContext;
import dev.sluice.api.node.Timer;
import java.time.Duration;
import java.util.List;

/** Makes a sequence of the messages of each interval. */
final class IntervalBatcher extends Batcher<Sequence> {
  private final Duration interval;
  private final boolean sendsEmpty;
  private Timer timer;

  IntervalBatcher(Batch options, NodeContext node) {
    super(node);
    interval = Controls.duration(options.interval() * 1000);
    sendsEmpty = options.allowEmptySequence() && node.isListening();
    timer = node.every(interval, this::sendAll);
  }

  @Override
  void take(Message message, Delivery delivery) {
    Sequence sequence = groups.open(delivery.lane(), lane -> new Timed(groups, lane));
    sequence.add(message, delivery);
    delivery.parkForMore(sequence);
  }

  @Override
  void reset() {
    super.reset();
    timer.cancel();
    timer = node.every(interval, this::sendAll);
  }

  private void sendAll() {
    List<Sequence> due = groups.all();
    for (Sequence sequence : due) {
      sequence.finish(last -> sendSequence(sequence.held(), false, last));
    }
    if (due.isEmpty() && sendsEmpty) {
      Delivery delivery = node.begin();
      sendSequence(List.of(new Held(Message.of(null), delivery)), false, delivery);
      delivery.drop();
    }
  }

  private static final class Timed extends Sequence {
    Timed(Groups<?> owner, Object lane) {
      super(owner, lane);
    }

    @Override
    public boolean hasTimeout() {
      return true;
    }
  }
}
