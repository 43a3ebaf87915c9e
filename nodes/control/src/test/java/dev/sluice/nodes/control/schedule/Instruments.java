package dev.sluice.nodes.control.schedule;

import dev.sluice.api.Message;
import dev.sluice.api.node.Button;
import dev.sluice.api.node.Delivery;
import dev.sluice.api.node.Node;
import dev.sluice.api.node.NodeContext;
import dev.sluice.api.node.NodeLibrary;
import dev.sluice.api.node.NodeType;
import dev.sluice.api.node.Receiver;
import dev.sluice.api.node.Trigger;
import dev.sluice.api.node.Watch;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Nodes that let a test follow a schedule and hold up its runs. */
public final class Instruments implements NodeLibrary {

  @Override
  public List<Class<? extends Record>> nodeTypes() {
    return List.of(Badges.class, Gate.class);
  }

  @NodeType(name = "badges", help = "Sends a message for each badge that a node shows.")
  record Badges() implements Trigger {
    @Override
    public Receiver start(NodeContext context) {
      context.watch(new Watch(Watch.Event.STATUS, null, false, false, false));
      return Receiver.RELAY;
    }
  }

  @NodeType(name = "gate", help = "Holds messages, and with them their runs, until it is pressed.")
  record Gate() implements Node {
    @Override
    public Receiver start(NodeContext context) {
      return new Gatekeeper();
    }
  }

  private static final class Gatekeeper implements Receiver, Button {
    private final List<Delivery> held = new ArrayList<>();
    private boolean open;

    @Override
    public void receive(Message message, Delivery delivery) {
      held.add(delivery);
      if (open) {
        press(Map.of());
      }
    }

    @Override
    public void press(Map<String, Object> body) {
      open = true;
      held.forEach(Delivery::done);
      held.clear();
    }
  }
}
