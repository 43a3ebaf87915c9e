package dev.sluice.engine.run;

import dev.sluice.api.Message;
import dev.sluice.api.node.BlockingStep;
import dev.sluice.api.node.DatabaseStep;
import dev.sluice.api.node.Node;
import dev.sluice.api.node.Step;
import dev.sluice.engine.graph.FlowNode;
import dev.sluice.engine.rows.SharedRows;
import java.util.List;
import java.util.Map;

/** A started node, and the nodes that its wires lead to. */
final class LiveNode {
  private final FlowNode node;
  private final String label;
  private final Handler handler;
  private List<List<LiveNode>> wires = List.of();

  private interface Handler {
    void handle(Message message, Envelope envelope);
  }

  LiveNode(FlowNode node) {
    this.node = node;
    this.label = node.label();
    this.handler = handler(node.options());
  }

  private static Handler handler(Record options) {
    if (options instanceof DatabaseStep step) {
      return (message, envelope) -> {
        String connection = step.connection().render(message, envelope);
        envelope.withConnection(connection, () -> step.apply(message, envelope), envelope::finish);
      };
    }
    if (options instanceof Step step) {
      boolean blocks = step instanceof BlockingStep;
      return (message, envelope) -> {
        // Even a quick step waits when it looks into rows.
        if (blocks || message.payload() instanceof SharedRows) {
          envelope.blocking(() -> step.apply(message, envelope), envelope::finish);
        } else {
          envelope.finish(step.apply(message, envelope));
        }
      };
    }
    return ((Node) options).start()::receive;
  }

  void wire(Map<String, LiveNode> nodes) {
    wires = node.wires().stream().map(ids -> ids.stream().map(nodes::get).toList()).toList();
  }

  FlowNode node() {
    return node;
  }

  String label() {
    return label;
  }

  List<LiveNode> wiredTo(int output) {
    return output < wires.size() ? wires.get(output) : List.of();
  }

  void receive(Message message, Envelope envelope) {
    handler.handle(message, envelope);
  }
}
