package dev.sluice.engine.orders;

import dev.sluice.api.value.Values;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A piece of a flow's work that any process of the project can do. In a cluster it passes through
 * Temporal and is kept there, so it holds no message, row or secret. It may be performed again,
 * twice at once, or very late.
 *
 * @param node the id of the node that it is for, or empty
 * @param ticket a few plain values that JSON can hold
 */
public record Order(Kind kind, String flow, String node, Map<String, Object> ticket) {
  private static final String FLOWS = "flows";

  public enum Kind {
    /** To run the triggers of a flow file that only one process may run. */
    LEAD,
    /** One start of a flow without a trigger. */
    JOB,
    /** One time of a schedule. */
    TICK,
    /** Some events of a trigger, such as files. */
    BATCH,
    /** One range of a partitioned copy. */
    RANGE
  }

  /** The flows of a file have one leader, as they may share memory and send to each other. */
  public static Order toLead(Set<String> flows) {
    List<String> names = flows.stream().sorted().toList();
    return new Order(Kind.LEAD, names.get(0), "", Map.of(FLOWS, names));
  }

  /** Those that an order {@linkplain #toLead to lead} is for. */
  public List<String> flowsToLead() {
    return Values.elements(ticket.get(FLOWS)).stream().map(Values::text).toList();
  }
}
