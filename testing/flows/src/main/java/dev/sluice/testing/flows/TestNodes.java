package dev.sluice.testing.flows;

import dev.sluice.api.Message;
import dev.sluice.api.node.Button;
import dev.sluice.api.node.Delivery;
import dev.sluice.api.node.Node;
import dev.sluice.api.node.NodeContext;
import dev.sluice.api.node.NodeLibrary;
import dev.sluice.api.node.NodeType;
import dev.sluice.api.node.Receiver;
import dev.sluice.api.node.Trigger;
import java.util.List;
import java.util.Map;

/** The nodes through which a {@link TestRuntime} feeds a flow and looks into it. */
public final class TestNodes implements NodeLibrary {
  @Override
  public List<Class<? extends Record>> nodeTypes() {
    return List.of(Feed.class, Probe.class);
  }

  @NodeType(name = "feed", help = "Sends the messages of a test, each in a run of its own.")
  record Feed() implements Trigger {
    @Override
    public Receiver start(NodeContext context) {
      return new Feeder(context);
    }
  }

  private record Feeder(NodeContext context) implements Receiver, Button {
    @Override
    public void receive(Message message, Delivery delivery) {
      delivery.finish(message);
    }

    @Override
    public void press(Map<String, Object> body) {
      context.begin().finish(new Message(body));
    }
  }

  @NodeType(name = "probe", help = "Notes a copy of each message for a test, and passes it on.")
  record Probe() implements Node {
    @Override
    public Receiver start(NodeContext context) {
      return (message, delivery) -> {
        context.service(TestRuntime.class).note(context.info().id(), message.copy());
        delivery.finish(message);
      };
    }
  }
}
