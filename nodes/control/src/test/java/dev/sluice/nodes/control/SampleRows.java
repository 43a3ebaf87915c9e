package dev.sluice.nodes.control;

import dev.sluice.api.Message;
import dev.sluice.api.Scope;
import dev.sluice.api.node.BlockingStep;
import dev.sluice.api.node.NodeLibrary;
import dev.sluice.api.node.NodeType;
import dev.sluice.api.node.Step;
import dev.sluice.api.option.Option;
import dev.sluice.api.rows.Batch;
import dev.sluice.api.rows.Column;
import dev.sluice.api.rows.ColumnType;
import dev.sluice.api.rows.RowSource;
import dev.sluice.api.rows.Rows;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Nodes for tests: a source of typed rows, and a sink that tells about rows. */
public final class SampleRows implements NodeLibrary {
  @Override
  public List<Class<? extends Record>> nodeTypes() {
    return List.of(Orders.class, Describe.class);
  }

  @NodeType(name = "orders", help = "Gives rows of id, Name and qty, as if from orders.csv.")
  record Orders(
      @Option("How many.") long count,
      @Option("Puts them into this field of an object.") @Nullable String field)
      implements Step {
    @Override
    public Message apply(Message input, Scope scope) {
      Rows rows = scope.rows(new OrderRows(count));
      return input.setPayload(field == null ? rows : Map.of(field, rows));
    }
  }

  @NodeType(name = "describe", help = "Reads one batch, and gives the columns and the progress.")
  record Describe() implements BlockingStep {
    @Override
    public Message apply(Message input, Scope scope) {
      try (Rows rows = Rows.of(input.payload(), scope)) {
        String columns =
            rows.columns().stream()
                .map(column -> column.name() + " " + column.type().kind())
                .collect(Collectors.joining(", "));
        rows.next();
        return input.setPayload(Map.of("columns", columns, "progress", rows.progress().orElse(-1)));
      }
    }
  }

  private static final class OrderRows implements RowSource {
    private final long count;
    private volatile long read;

    OrderRows(long count) {
      this.count = count;
    }

    @Override
    public List<Column> columns() {
      return List.of(
          new Column("id", ColumnType.of(ColumnType.Kind.INTEGER)),
          new Column("Name", ColumnType.TEXT),
          new Column("qty", ColumnType.UNTYPED));
    }

    @Override
    public Batch next() {
      Batch.Builder batch = new Batch.Builder("orders.csv");
      long id = read;
      while (id < count && !batch.isFull()) {
        id++;
        batch.add(new Object[] {id, "n" + id, Long.toString(id * 4)}, id + 1);
      }
      read = id;
      return batch.build();
    }

    @Override
    public OptionalDouble progress() {
      return OptionalDouble.of((double) read / count);
    }

    @Override
    public void close() {}
  }
}
