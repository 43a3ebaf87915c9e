package dev.sluice.nodes.core.sequence;

import dev.sluice.api.FlowException;
import dev.sluice.api.Message;
import dev.sluice.api.node.Delivery;
import dev.sluice.api.node.Gatherer;
import dev.sluice.api.node.NodeContext;
import dev.sluice.expressions.nodered.PropertyPath;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Splits texts and Buffers, each on its own or all as one stream. */
final class TextSplitter {
  private static final int MAX_UNFINISHED = 100_000_000;

  private final PropertyPath property;
  private final Cut cut;
  private final boolean streams;
  private final NodeContext node;
  private final Map<Source, Unfinished> unfinished = new HashMap<>();
  private long streamed;

  private record Source(Object lane, boolean binary) {}

  TextSplitter(Split options, NodeContext node) {
    this.property = options.property();
    this.cut = options.cut();
    this.streams = options.stream();
    this.node = node;
  }

  void split(Object whole, Message message, Parts parts, Delivery delivery) {
    boolean binary = whole instanceof byte[];
    String text =
        whole instanceof byte[] bytes
            ? new String(bytes, StandardCharsets.ISO_8859_1)
            : whole.toString();
    cut.describe(parts.set(Parts.TYPE, binary ? "buffer" : "string"), binary);
    if (streams) {
      unfinished
          .computeIfAbsent(new Source(delivery.lane(), binary), Unfinished::new)
          .add(text, message, delivery);
      return;
    }
    StringBuilder rest = new StringBuilder(text);
    List<String> pieces = cut.take(rest, 0, binary);
    if (!rest.isEmpty() || pieces.isEmpty() || (cut instanceof Cut.At && !binary)) {
      pieces.add(rest.toString());
    }
    parts.set(Parts.COUNT, (long) pieces.size());
    send(pieces, binary, 0, message, delivery, delivery::done);
  }

  private void send(
      List<String> pieces,
      boolean binary,
      long firstIndex,
      Message message,
      Delivery delivery,
      Runnable then) {
    PartSender sender = new PartSender(message, property, delivery);
    PartSender.Filler filler =
        (part, position) ->
            sender.place(part, value(pieces.get(position), binary), firstIndex + position);
    sender.send(
        pieces.size(),
        filler,
        () -> {
          // Complete nodes see the last part.
          if (!pieces.isEmpty()) {
            filler.fill(message, pieces.size() - 1);
          }
          then.run();
        });
  }

  private static Object value(String piece, boolean binary) {
    return binary ? piece.getBytes(StandardCharsets.ISO_8859_1) : piece;
  }

  void stop() {
    Backlog.logDropped(node, unfinished.size());
    List.copyOf(unfinished.values()).forEach(Unfinished::discard);
  }

  /** The end of a stream so far, which is no whole part yet. */
  private final class Unfinished implements Gatherer {
    private final Source source;
    private final StringBuilder text = new StringBuilder();
    private final Waiting waiting = new Waiting(this);
    private Message latest = new Message();

    Unfinished(Source source) {
      this.source = source;
    }

    void add(String more, Message message, Delivery delivery) {
      int searched = text.length();
      List<String> pieces = cut.take(text.append(more), searched, source.binary());
      if (text.length() > MAX_UNFINISHED) {
        discard();
        throw new FlowException(
            "The stream has had no separator for "
                + Backlog.number(MAX_UNFINISHED)
                + " characters, which are now dropped. Check the option splt.");
      }
      latest = message;
      streamed += pieces.size();
      Runnable afterSending =
          () -> {
            if (!pieces.isEmpty()) {
              waiting.done();
            }
            keepOrEnd(delivery);
          };
      send(pieces, source.binary(), streamed - pieces.size(), message, delivery, afterSending);
    }

    private void keepOrEnd(Delivery delivery) {
      if (text.isEmpty()) {
        unfinished.remove(source, this);
        delivery.done();
      } else if (cut instanceof Cut.At && !source.binary()) {
        // Node-RED counts a text as done while its last line still waits.
        Delivery keeper = delivery.hold();
        delivery.done();
        waiting.addSilent(keeper);
      } else {
        waiting.add(delivery);
      }
    }

    @Override
    public boolean sendLeftovers() {
      unfinished.remove(source, this);
      Message part = latest.copy();
      property.set(part, value(text.toString(), source.binary()));
      Parts.in(part).set(Parts.INDEX, streamed++);
      waiting.latest().send(0, part);
      waiting.done();
      return true;
    }

    @Override
    public void discard() {
      unfinished.remove(source, this);
      waiting.drop();
    }
  }
}
