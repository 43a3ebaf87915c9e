package dev.sluice.nodes.sql.cron;

import dev.sluice.api.Message;
import dev.sluice.api.node.Delivery;
import dev.sluice.api.node.Iterations;
import dev.sluice.api.option.Body;
import dev.sluice.api.rows.Rows;
import dev.sluice.api.value.Fields;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** {@code result.split}: sends a message for each root, or runs the nested steps for each. */
final class Splitting {
  private final Roots roots;
  private final Message message;
  private final Delivery delivery;
  private final @Nullable Iterations iterations;
  private final String id = Message.newId();
  private long count;

  Splitting(SqlCron options, Rows rows, Message message, Delivery delivery) {
    this.roots = new Roots(rows, delivery);
    this.message = message;
    this.delivery = delivery;
    Body steps = options.steps();
    iterations = steps == null ? null : new Iterations(delivery, steps, options.onError(), false);
  }

  void start() {
    if (iterations == null) {
      delivery.keepTogether();
    }
    fetch();
  }

  private void fetch() {
    delivery.blocking(
        roots::next,
        chunk -> {
          if (iterations == null) {
            delivery.whenRoom(() -> send(chunk));
          } else {
            iterate(iterations, chunk, 0);
          }
        });
  }

  private void send(Roots.Chunk chunk) {
    for (int i = 0; i < chunk.payloads().size(); i++) {
      Message part = part(chunk.payloads().get(i), count++, isLast(chunk, i));
      part.properties().remove(Message.ID);
      delivery.send(0, part);
    }
    if (chunk.isLast()) {
      delivery.done();
    } else {
      fetch();
    }
  }

  private void iterate(Iterations loop, Roots.Chunk chunk, int position) {
    if (position < chunk.payloads().size()) {
      long index = count++;
      loop.begin(
          chunk.payloads().get(position),
          payload -> part(payload, index, isLast(chunk, position)),
          () -> iterate(loop, chunk, position + 1));
    } else if (chunk.isLast()) {
      delivery.finish(message.setPayload(loop.summary()));
    } else {
      fetch();
    }
  }

  private static boolean isLast(Roots.Chunk chunk, int position) {
    return chunk.isLast() && position == chunk.payloads().size() - 1;
  }

  /** Has {@code parts} as Node-RED's split sets it, so that join can gather the messages. */
  private Message part(@Nullable Object payload, long index, boolean isLast) {
    Message part = message.copyWith(payload);
    Map<String, Object> parts = new Fields();
    if (part.get("parts") != null) {
      parts.put("parts", part.get("parts"));
    }
    parts.put("id", id);
    parts.put("type", "array");
    parts.put("len", 1L);
    parts.put("index", index);
    if (isLast) {
      parts.put("count", index + 1);
    }
    return part.set("parts", parts);
  }
}
