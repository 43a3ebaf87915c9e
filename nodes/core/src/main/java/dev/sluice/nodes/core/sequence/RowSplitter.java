package dev.sluice.nodes.core.sequence;

import dev.sluice.api.node.Delivery;
import dev.sluice.api.rows.Batch;
import dev.sluice.api.rows.Column;
import dev.sluice.api.rows.ObjectRows;
import dev.sluice.api.rows.Rows;
import java.util.ArrayList;
import java.util.List;

/** Streams rows as parts, a batch at a time. */
final class RowSplitter {
  private final Rows rows;
  private final int rowsPerPart;
  private final PartSender sender;
  private final Delivery delivery;

  /** The newest part is held back, since only the next row shows that it is not the last. */
  private List<Object> newest = new ArrayList<>();

  private long sent;

  private record Chunk(List<Object> values, boolean isLast) {}

  RowSplitter(Rows rows, int rowsPerPart, PartSender sender, Delivery delivery) {
    this.rows = rows;
    this.rowsPerPart = rowsPerPart;
    this.sender = sender;
    this.delivery = delivery;
  }

  void start() {
    delivery.keepTogether();
    fetch();
  }

  private void fetch() {
    delivery.blocking(this::read, chunk -> delivery.whenRoom(() -> send(chunk)));
  }

  private Chunk read() {
    List<Column> columns = rows.columns();
    Batch batch = rows.next();
    List<Object> values = new ArrayList<>();
    if (batch == null && !newest.isEmpty()) {
      values.add(takeNewest());
    }
    for (int i = 0; batch != null && i < batch.size(); i++) {
      if (newest.size() == rowsPerPart) {
        values.add(takeNewest());
      }
      newest.add(ObjectRows.toObject(columns, batch.row(i)));
    }
    return new Chunk(values, batch == null);
  }

  private Object takeNewest() {
    if (rowsPerPart == 1) {
      return newest.remove(0);
    }
    List<Object> part = newest;
    newest = new ArrayList<>();
    return part;
  }

  private void send(Chunk chunk) {
    sender.send(
        chunk.values().size(),
        (part, position) -> {
          Parts parts = sender.place(part, chunk.values().get(position), sent++);
          if (chunk.isLast()) {
            parts.set(Parts.COUNT, sent);
          }
        },
        chunk.isLast() ? delivery::done : this::fetch);
  }
}
