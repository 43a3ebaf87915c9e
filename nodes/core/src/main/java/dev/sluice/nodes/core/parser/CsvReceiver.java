package dev.sluice.nodes.core.parser;

import dev.sluice.api.FlowException;
import dev.sluice.api.LogLevel;
import dev.sluice.api.Message;
import dev.sluice.api.node.Delivery;
import dev.sluice.api.node.NodeContext;
import dev.sluice.api.node.Receiver;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;

/** A started csv node: hands text to the reading side, and objects to the writing side. */
final class CsvReceiver implements Receiver {
  static final String COLUMNS = "columns";

  private static final String WRONG_PAYLOAD = "This node only handles CSV strings or js objects.";

  private final Csv options;
  private final NodeContext context;
  private final CsvReading reading;
  private final CsvWriting writing;
  private boolean showsError;

  CsvReceiver(Csv options, NodeContext context) {
    this.options = options;
    this.context = context;
    this.reading = new CsvReading(options);
    this.writing = new CsvWriting(options);
  }

  @Override
  public void receive(Message message, Delivery delivery) {
    if (showsError) {
      showsError = false;
      context.status(Map.of());
    }
    boolean resets = message.properties().containsKey("reset");
    if (resets) {
      writing.reset();
    }
    if (message.properties().containsKey(Message.PAYLOAD)) {
      convert(message, delivery);
    } else if (resets) {
      delivery.done();
    } else {
      delivery.finish(message);
    }
  }

  private void convert(Message message, Delivery delivery) {
    Object payload = message.payload();
    if (payload instanceof String text) {
      reading.receive(text, message, delivery);
    } else if (payload instanceof byte[] bytes) {
      reading.receive(new String(bytes, StandardCharsets.UTF_8), message, delivery);
    } else if (payload instanceof Map || payload instanceof List) {
      delivery.finish(writing.write(payload, message));
    } else if (options.isLegacy() && payload != null) {
      context.log(LogLevel.WARN, WRONG_PAYLOAD);
      delivery.done();
    } else {
      showsError = true;
      context.status(Map.of("fill", "red", "shape", "dot", "text", WRONG_PAYLOAD));
      // Flows compare the text that a catch node gets, prefix and all.
      throw new FlowException("Error: " + WRONG_PAYLOAD);
    }
  }

  @Override
  public boolean needsArray() {
    return true;
  }

  @Override
  public void stop(boolean removed) {
    reading.stop();
  }
}
