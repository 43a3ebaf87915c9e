package dev.sluice.nodes.core.sequence;

import dev.sluice.api.LogLevel;
import dev.sluice.api.Message;
import dev.sluice.api.node.Delivery;
import dev.sluice.api.node.NodeContext;
import dev.sluice.api.node.Timer;
import dev.sluice.api.value.Fields;
import dev.sluice.api.value.Values;
import dev.sluice.expressions.nodered.JavaScript;
import dev.sluice.expressions.nodered.JsNumbers;
import dev.sluice.expressions.nodered.PropertyPath;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Joins messages as the options say: up to a count, a timeout or {@code msg.complete}. */
final class ManualJoin extends Gathering<ManualJoin.Group> {
  /** An accumulated value is the node's memory, which all runs share. */
  private static final Object ACCUMULATED = new Object();

  private final Join options;
  private final Separator separator;
  private final boolean takesWholeMessages;
  private final PropertyPath target;
  private final long count;

  ManualJoin(Join options, NodeContext node) {
    super(node);
    this.options = options;
    this.separator = options.separator();
    this.takesWholeMessages = options.propertyType() == Join.PropertyType.FULL;
    this.target = takesWholeMessages ? PropertyPath.PAYLOAD : options.property();
    this.count = (long) Math.ceil(JsNumbers.toDouble(options.count()));
  }

  @Override
  public void receive(Message message, Delivery delivery) {
    if (!options.useparts()) {
      forgetParts(message);
    }
    Parts parts = Parts.of(message);
    Object key = groupKey(parts, delivery);
    Group known = groups.find(key);
    if (known != null && Controls.has(message, "restartTimeout")) {
      known.startTimer();
    }
    if (Controls.has(message, Controls.RESET)) {
      Optional.ofNullable(known).ifPresent(Group::reset);
      delivery.done();
    } else if (lacksKey(message)) {
      if (!Controls.has(message, Controls.COMPLETE)) {
        String lacking = "'msg." + options.key() + "'";
        node.log(
            LogLevel.WARN, "Message missing key property " + lacking + " - cannot add to object");
      } else if (known != null) {
        known.merged.set(Controls.COMPLETE, true);
        known.send(delivery);
      }
      delivery.done();
    } else {
      Group group = groups.open(key, Group::new);
      add(group.assembly, message);
      group.arrived(message, parts, delivery);
    }
  }

  /** The sequence around the message's own is kept, for a later join. */
  private static void forgetParts(Message message) {
    Parts parts = Parts.of(message);
    if (parts != null && parts.has(Parts.NAME)) {
      message.set(
          Parts.NAME, new Parts(new Fields()).set(Parts.NAME, parts.get(Parts.NAME)).fields());
    } else {
      message.properties().remove(Parts.NAME);
    }
  }

  private Object groupKey(@Nullable Parts parts, Delivery delivery) {
    if ("".equals(options.count()) && parts != null && parts.has(Parts.ID)) {
      return parts.id();
    }
    return options.accumulate() ? ACCUMULATED : delivery.lane();
  }

  private boolean lacksKey(Message message) {
    if (options.build() != Join.Build.OBJECT) {
      return false;
    }
    Object key = options.key().get(message);
    return JavaScript.isNullish(key) || "".equals(key);
  }

  private void add(Assembly assembly, Message message) {
    Object value = takesWholeMessages ? message.copy().properties() : target.get(message);
    switch (options.build()) {
      case OBJECT -> assembly.put(JavaScript.toText(options.key().get(message)), value);
      case MERGED -> {
        if (!assembly.merge(value) && !Controls.has(message, Controls.COMPLETE)) {
          node.log(LogLevel.WARN, Assembly.NOT_MERGED);
        }
      }
      default -> assembly.append(value);
    }
  }

  final class Group extends Joining {
    private @Nullable Timer timer;

    Group(Object key) {
      super(groups, key, new Assembly(options.build(), separator, false), target, count);
      startTimer();
    }

    void startTimer() {
      stopTimer();
      if (options.timeout() > 0) {
        timer = node.after(Controls.duration(options.timeout() * 1000), this::timedOut);
      }
    }

    private void stopTimer() {
      if (timer != null) {
        timer.cancel();
        timer = null;
      }
    }

    private void timedOut() {
      timer = null;
      if (size() > 0) {
        sendLeftovers();
      }
    }

    @Override
    void send(Delivery carrier) {
      if (options.accumulate() && !Controls.has(merged, Controls.COMPLETE)) {
        stopTimer();
        resize(0);
        sendAs(merged.copy(), Values.copy(assembly.value()), carrier);
      } else {
        super.send(carrier);
      }
    }

    @Override
    void close() {
      stopTimer();
      super.close();
    }

    @Override
    public boolean hasTimeout() {
      return timer != null;
    }

    @Override
    public boolean sendLeftovers() {
      send(waiting.latest());
      return true;
    }
  }
}
