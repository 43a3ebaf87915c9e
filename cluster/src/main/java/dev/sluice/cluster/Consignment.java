package dev.sluice.cluster;

import dev.sluice.api.cluster.Crew;
import dev.sluice.api.cluster.TimePlan;
import dev.sluice.api.value.Json;
import dev.sluice.api.value.Values;
import dev.sluice.engine.orders.Order;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An {@link Order} as Temporal carries and keeps it.
 *
 * @param ticket in JSON
 * @param queue the task queue of the processes that may perform it
 * @param silenceMillis how long its process may send no heartbeat
 * @param waitMillis how long it may wait for a process, at each attempt
 */
public record Consignment(
    Order.Kind kind,
    String flow,
    String node,
    String ticket,
    String queue,
    long silenceMillis,
    long waitMillis) {

  /** Whoever has another version takes over once nobody with the leader's has come. */
  private static final Duration WAIT_FOR_LEADER = Duration.ofSeconds(3);

  static Consignment of(Order order, String fileQueue, Duration failover) {
    // Any other is then sent again: by its sender, the leader, or the next round of any process.
    Duration wait = order.kind() == Order.Kind.LEAD ? WAIT_FOR_LEADER : TimePlan.GRACE;
    return new Consignment(
        order.kind(),
        order.flow(),
        order.node(),
        Json.write(order.ticket()),
        Lane.of(order.kind()).queueOf(fileQueue),
        failover.toMillis(),
        wait.toMillis());
  }

  /** The order, with the time for which a schedule has sent it. */
  Order open(@Nullable String time) {
    Map<String, Object> fields = new LinkedHashMap<>(fieldsOf(ticket));
    if (time != null) {
      fields.put(Crew.TIME, time);
    }
    return new Order(kind, flow, node, fields);
  }

  static Map<String, Object> fieldsOf(String json) {
    return Values.object((Map<?, ?>) Objects.requireNonNull(Json.parse(json)));
  }
}
