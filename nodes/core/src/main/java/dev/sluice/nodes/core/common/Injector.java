package dev.sluice.nodes.core.common;

import dev.sluice.api.FlowException;
import dev.sluice.api.Message;
import dev.sluice.api.node.Button;
import dev.sluice.api.node.Delivery;
import dev.sluice.api.node.NodeContext;
import dev.sluice.api.node.Receiver;
import dev.sluice.api.node.Timer;
import dev.sluice.api.value.Values;
import dev.sluice.expressions.Crontab;
import java.time.Duration;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A started inject node. */
final class Injector implements Receiver, Button {
  /** The editor's dialog sends its unsaved properties under this key. */
  private static final String UNSAVED_PROPS = "__user_inject_props__";

  private final Inject options;
  private final NodeContext node;
  private final List<Injection> injections;
  private Timer timer = () -> {};

  Injector(Inject options, NodeContext node) {
    this.options = options;
    this.node = node;
    injections = options.props().stream().map(prop -> Injection.orFailing(prop, node)).toList();
  }

  void listen() {
    if (!options.once()) {
      startRepeating();
      return;
    }
    // Node-RED reads 0 as the default, which gives other flows the time to start.
    timer =
        node.after(
            seconds(options.onceDelay() > 0 ? options.onceDelay() : 0.1),
            () -> {
              fire(new Message());
              startRepeating();
            });
  }

  private void startRepeating() {
    Crontab crontab = options.crontab();
    if (options.repeat() > 0) {
      timer = node.every(seconds(options.repeat()), () -> fire(new Message()));
    } else if (crontab != null) {
      timer = crontab.schedule(node, ZonedDateTime.now(node.clock()), due -> fire(new Message()));
    }
  }

  private static Duration seconds(double seconds) {
    return Duration.ofMillis(Math.round(seconds * 1000));
  }

  @Override
  public void stopListening() {
    timer.cancel();
  }

  @Override
  public void press(Map<String, Object> body) {
    fire(body.get(UNSAVED_PROPS) instanceof List ? new Message(body) : new Message());
  }

  /** The node receives the message itself, so that catch and complete nodes can be given it. */
  private void fire(Message message) {
    Delivery run = node.begin();
    run.sendTo(node.info().id(), message);
    run.drop();
  }

  @Override
  public void receive(Message message, Delivery delivery) {
    Object input = message.payload();
    List<String> errors = new ArrayList<>();
    for (Injection injection : injectionsFor(message)) {
      try {
        injection.apply(message, node);
      } catch (FlowException e) {
        errors.add(e.getMessage());
      }
    }
    if (!errors.isEmpty()) {
      throw new FlowException(String.join(" ", errors));
    }
    if (input != null && !node.isListening()) {
      // The payload that a flow is run with wins over the node's own.
      message.setPayload(input);
    }
    delivery.finish(message);
  }

  private List<Injection> injectionsFor(Message message) {
    if (!(message.properties().remove(UNSAVED_PROPS) instanceof List<?> props)) {
      return injections;
    }
    List<Injection> unsaved = new ArrayList<>();
    for (Object each : props) {
      if (each instanceof Map<?, ?> prop) {
        String type = prop.get("vt") instanceof String given ? given : "str";
        unsaved.add(Injection.of(new Inject.Prop(Values.text(prop.get("p")), prop.get("v"), type)));
      }
    }
    return unsaved;
  }
}
