package dev.sluice.nodes.core.sequence;

import dev.sluice.api.FlowException;
import dev.sluice.api.Message;
import dev.sluice.api.node.Delivery;
import dev.sluice.api.node.NodeContext;
import dev.sluice.api.node.Receiver;
import dev.sluice.api.node.Timer;
import dev.sluice.expressions.nodered.JavaScript;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A started {@link TriggerNode}. */
final class Triggering implements Receiver {
  private static final String NO_TOPIC = "_none";

  private final TriggerNode options;
  private final Pulse first;
  private final Pulse second;
  private final NodeContext node;
  private final boolean repeats;
  private final Map<String, Wait> waits = new HashMap<>();

  Triggering(TriggerNode options, Pulse first, Pulse second, NodeContext node) {
    this.options = options;
    this.first = first;
    this.second = second;
    this.node = node;
    this.repeats = options.duration() < 0;
  }

  /** Unread rows can be neither sent twice nor kept beyond their run. */
  @Override
  public boolean needsArray() {
    return true;
  }

  @Override
  public void receive(Message message, Delivery delivery) {
    String topic = topicOf(message);
    Wait wait = waits.get(topic);
    if (resets(message)) {
      end(topic);
    } else if (wait == null || repeats) {
      begin(topic, message, delivery);
    } else {
      wait.interrupt(message, delivery);
    }
    delivery.done();
  }

  private String topicOf(Message message) {
    Object topic =
        options.bytopic() == TriggerNode.Grouping.ALL ? null : options.topic().get(message);
    return JavaScript.isTruthy(topic) ? JavaScript.toText(topic) : NO_TOPIC;
  }

  private boolean resets(Message message) {
    if (Controls.has(message, Controls.RESET)) {
      return true;
    }
    return !options.reset().isEmpty()
        && !JavaScript.isNullish(message.payload())
        && JavaScript.toText(message.payload()).equals(options.reset());
  }

  private double millisFor(Message message) {
    double millis = Math.abs(options.duration()) * options.units().millis();
    return options.overrideDelay() ? Controls.millis(message, "delay", millis) : millis;
  }

  private void begin(String topic, Message message, Delivery delivery) {
    if (waits.size() >= Backlog.MAX_GROUPS && !waits.containsKey(topic)) {
      throw new FlowException(
          Backlog.number(waits.size())
              + " topics wait here already, which is the limit. Reset some.");
    }
    Wait wait = new Wait(topic, repeats ? null : secondMessage(message));
    if (!first.isSilent() && !first.keepsPayload()) {
      message.setPayload(first.evaluate(message, node));
    }
    Optional.ofNullable(waits.put(topic, wait)).ifPresent(Wait::cancel);
    double millis = millisFor(message);
    if (millis != 0 && !repeats) {
      wait.sendLater(millis, delivery);
    } else if (millis != 0 && !first.isSilent()) {
      wait.repeat(message.copy(), millis, delivery);
    }
    showCount();
    if (!first.isSilent()) {
      delivery.send(0, message);
    }
  }

  private @Nullable Message secondMessage(Message message) {
    if (second.isSilent()) {
      return null;
    }
    return second.isLatestMessage()
        ? message.copy()
        : message.copyWith(second.evaluate(message, node));
  }

  private void end(String topic) {
    Optional.ofNullable(waits.remove(topic)).ifPresent(Wait::cancel);
    showCount();
  }

  private void showCount() {
    long count = waits.size();
    node.status(count == 0 ? Map.of() : Badges.of("blue", "dot", count == 1 ? null : count));
  }

  @Override
  public void stop(boolean removed) {
    Backlog.logDropped(node, waits.values().stream().filter(Wait::owesMessage).count());
    waits.values().forEach(Wait::cancel);
    waits.clear();
  }

  /** The time after a topic's first message. */
  private final class Wait {
    private final String topic;
    private @Nullable Message closing;
    private @Nullable Timer timer;
    private @Nullable Delivery parked;

    /** The closing message is null if none is to be sent. */
    Wait(String topic, @Nullable Message closing) {
      this.topic = topic;
      this.closing = closing;
    }

    boolean owesMessage() {
      return closing != null && timer != null;
    }

    /** Takes note of a further message. */
    void interrupt(Message message, Delivery delivery) {
      double millis = millisFor(message);
      boolean extending = options.extend() && millis > 0;
      if (closing != null && second.isLatestMessage()) {
        closing = message.copy();
      } else if (closing != null && extending) {
        closing = message.copyWith(closing.payload());
      }
      if (extending) {
        cancel();
        sendLater(millis, delivery);
      }
    }

    /** Without a closing message, no run has anything to wait for. */
    void sendLater(double millis, Delivery delivery) {
      if (closing != null) {
        park(delivery);
      }
      timer = node.after(Controls.duration(millis), this::close);
    }

    private Delivery park(Delivery delivery) {
      Delivery held = delivery.hold();
      held.park();
      parked = held;
      return held;
    }

    private void close() {
      try {
        if (closing != null && parked != null) {
          parked.send(
              options.outputs() - 1,
              second.isLive() ? closing.setPayload(second.evaluate(closing, node)) : closing);
        }
      } finally {
        end(topic);
      }
    }

    void repeat(Message message, double millis, Delivery delivery) {
      Delivery held = park(delivery);
      Runnable again =
          () ->
              held.send(
                  0,
                  first.isTime()
                      ? message.copyWith(first.evaluate(message, node))
                      : message.copy());
      timer = node.every(Controls.duration(millis), again);
    }

    void cancel() {
      if (timer != null) {
        timer.cancel();
      }
      if (parked != null) {
        parked.drop();
      }
    }
  }
}
