package dev.sluice.nodes.files.nodered;

import dev.sluice.api.FlowException;
import dev.sluice.api.Message;
import dev.sluice.api.node.Delivery;
import dev.sluice.api.node.NodeContext;
import dev.sluice.api.node.Receiver;
import dev.sluice.api.rows.Batch;
import dev.sluice.api.rows.Rows;
import dev.sluice.api.value.Fields;
import dev.sluice.api.value.Values;
import dev.sluice.expressions.nodered.TypedValue;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A started {@link FileIn}. */
final class FileSource implements Receiver {
  private static final Pattern STRAY_CHARACTERS = Pattern.compile("[\t\r\n]");

  private final FileIn options;
  private final NodeContext node;
  private final TypedValue name;

  FileSource(FileIn options, NodeContext node) {
    this.options = options;
    this.node = node;
    this.name = options.file().compile();
  }

  @Override
  public boolean needsArray() {
    return name.readsPayload();
  }

  @Override
  public void receive(Message message, Delivery delivery) {
    // A name is often a line of another file.
    String filename =
        STRAY_CHARACTERS.matcher(FileChoice.nameFor(name, message, node)).replaceAll("");
    if (filename.isEmpty()) {
      delivery.done();
      return;
    }
    message.set(FileChoice.PROPERTY, filename);
    Pieces pieces = new Pieces(options, FileChoice.resolve(filename, node), delivery);
    if (options.sendsSequence()) {
      Sequence sequence = new Sequence(delivery.rows(pieces), message, delivery);
      delivery.whenRoom(sequence::fetch);
    } else {
      read(pieces::whole, message, delivery, whole -> delivery.finish(message.setPayload(whole)));
    }
  }

  private <T> void read(Supplier<T> reading, Message message, Delivery delivery, Consumer<T> then) {
    Supplier<Runnable> attempt =
        () -> {
          try {
            T result = reading.get();
            return () -> then.accept(result);
          } catch (FlowException e) {
            return () -> fail(e, message, delivery);
          }
        };
    delivery.blocking(attempt, Runnable::run);
  }

  private void fail(FlowException error, Message message, Delivery delivery) {
    delivery.report(error, message);
    if (options.sendError()) {
      Message sent = message.copyWith(null);
      sent.properties().remove(Message.PAYLOAD);
      Fields details = new Fields(error.details());
      details.put("message", error.reason());
      delivery.send(0, sent.set("error", details));
    }
    delivery.done();
  }

  /** Sends the pieces of one file, as fast as its run has room for them. */
  private final class Sequence {
    private final String id = Message.newId();
    private final Rows pieces;
    private final Message message;
    private final Delivery delivery;
    private long sent;

    /** It is held back, since only the next piece shows that it is not the last. */
    private @Nullable Object newest;

    Sequence(Rows pieces, Message message, Delivery delivery) {
      this.pieces = pieces;
      this.message = message;
      this.delivery = delivery;
    }

    void fetch() {
      read(() -> Optional.ofNullable(pieces.next()), message, delivery, this::take);
    }

    private void take(Optional<Batch> batch) {
      if (batch.isEmpty()) {
        pieces.close();
        sendNewest(true);
        delivery.done();
        return;
      }
      for (int i = 0; i < batch.get().size(); i++) {
        sendNewest(false);
        newest = batch.get().row(i)[0];
      }
      delivery.whenRoom(this::fetch);
    }

    private void sendNewest(boolean isLast) {
      if (newest == null) {
        return;
      }
      Fields parts = new Fields();
      parts.put("index", sent++);
      if (isLast) {
        parts.put("count", sent);
      }
      parts.put("ch", options.sendsText() ? "\n" : "");
      parts.put("type", options.sendsText() ? "string" : "buffer");
      parts.put("id", id);
      delivery.send(0, partWith(newest).set("parts", parts));
    }

    private Message partWith(Object piece) {
      if (options.allProps()) {
        return message.copyWith(piece);
      }
      Message part = new Message();
      if (message.properties().containsKey("topic")) {
        part.set("topic", Values.copy(message.get("topic")));
      }
      return part.set(FileChoice.PROPERTY, message.get(FileChoice.PROPERTY)).setPayload(piece);
    }
  }
}
