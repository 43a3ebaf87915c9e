package dev.sluice.nodes.sql.mysql;

import dev.sluice.api.FlowException;
import dev.sluice.api.Message;
import dev.sluice.api.Scope;
import dev.sluice.api.node.Delivery;
import dev.sluice.api.node.NodeContext;
import dev.sluice.api.node.Receiver;
import dev.sluice.api.value.Values;
import dev.sluice.jdbc.BoundSql;
import dev.sluice.nodes.sql.script.Placeholders;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;

/** A started {@code mysql} node. Its badge tells how the last message went. */
final class Caller implements Receiver {
  private static final Map<String, Object> FINE =
      Map.of("fill", "green", "shape", "dot", "text", "OK");
  private static final Map<String, Object> FAILED =
      Map.of("fill", "red", "shape", "ring", "text", "Error");

  private final NodeContext context;
  private final BiFunction<Message, Scope, Endpoint> endpoints;
  private Map<String, Object> badge = Map.of();

  Caller(NodeContext context, BiFunction<Message, Scope, Endpoint> endpoints) {
    this.context = context;
    this.endpoints = endpoints;
  }

  @Override
  public boolean needsArray() {
    return true;
  }

  @Override
  public void receive(Message message, Delivery delivery) {
    if (!(message.get("topic") instanceof String sql)) {
      throw new FlowException(
          "msg.topic must hold the SQL as text, but is "
              + Values.describe(message.get("topic"))
              + ".");
    }
    Endpoint endpoint = endpoints.apply(message, delivery);
    List<BoundSql> statements = Placeholders.bind(sql, message.payload());
    delivery.blocking(
        () -> run(endpoint, statements, delivery),
        result -> {
          show(FINE);
          delivery.finish(message.setPayload(result));
        });
  }

  private Object run(Endpoint endpoint, List<BoundSql> statements, Scope scope) {
    try {
      return endpoint.run(statements, scope);
    } catch (FlowException e) {
      context.execute(() -> show(FAILED));
      throw e;
    }
  }

  private void show(Map<String, Object> status) {
    if (!status.equals(badge)) {
      badge = status;
      context.status(status);
    }
  }
}
