package dev.sluice.engine.orders;

import dev.sluice.api.FlowException;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** The service that performs orders in this process. */
public final class Orders implements Dispatcher {
  private final Map<Order.Kind, Function<Order, Task>> performers = new ConcurrentHashMap<>();

  /** Says who performs a kind of order. That may block for a moment, and may throw. */
  public void register(Order.Kind kind, Function<Order, Task> performer) {
    performers.put(kind, performer);
  }

  @Override
  public Task dispatch(Order order) {
    try {
      return Objects.requireNonNull(performers.get(order.kind())).apply(order);
    } catch (FlowException e) {
      return Task.failed(e);
    }
  }
}
