package dev.sluice.nodes.core.parser;

import dev.sluice.api.Message;
import dev.sluice.api.node.Delivery;
import dev.sluice.api.node.Node;
import dev.sluice.api.node.NodeContext;
import dev.sluice.api.node.NodeType;
import dev.sluice.api.node.Receiver;
import dev.sluice.api.node.SelfContained;
import dev.sluice.api.option.Option;
import dev.sluice.expressions.nodered.JavaScript;
import dev.sluice.expressions.nodered.PropertyPath;
import org.jspecify.annotations.Nullable;

@NodeType(
    name = "yaml",
    help =
        """
        Turns YAML text into a value, and an object or array into YAML text.

        It reads one document of YAML 1.2, with timestamps and `<<` merges. A document may nest 200 \
        levels deep, and its aliases may add a million values.""")
record Yaml(
    @Option(value = "The message's property to convert.", orElse = "payload") PropertyPath property)
    implements Node, SelfContained {

  @Override
  public Receiver start(NodeContext context) {
    return new PropertyReceiver(property, this::convert);
  }

  private void convert(@Nullable Object value, Message message, Delivery delivery) {
    if (value instanceof String text) {
      property.set(message, YamlParser.parse(text));
    } else if (JavaScript.typeOf(value).equals("object") && !(value instanceof byte[])) {
      property.set(message, YamlWriter.write(value));
    } else {
      PropertyReceiver.ignore(value, "text, an object or an array", delivery);
      return;
    }
    delivery.finish(message);
  }
}
