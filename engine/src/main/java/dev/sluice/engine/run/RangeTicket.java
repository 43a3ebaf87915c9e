package dev.sluice.engine.run;

import dev.sluice.api.value.Values;
import dev.sluice.engine.orders.Order;
import java.util.Map;

/** What an {@link Order} says of its range. */
record RangeTicket(String copy, String attempt, int index) {
  Order orderFor(LiveNode source) {
    Map<String, Object> ticket = Map.of("copy", copy, "attempt", attempt, "index", (long) index);
    return new Order(Order.Kind.RANGE, source.flow().name(), source.id(), ticket);
  }

  static RangeTicket of(Order order) {
    Map<String, Object> ticket = order.ticket();
    return new RangeTicket(
        Values.text(ticket.get("copy")),
        Values.text(ticket.get("attempt")),
        Integer.parseInt(Values.text(ticket.get("index"))));
  }
}
