package dev.sluice.nodes.core.sequence;

import dev.sluice.api.Message;
import dev.sluice.expressions.nodered.JsNumbers;
import java.time.Duration;

/** The properties by which a message steers a node. Being there counts, whatever the value. */
final class Controls {
  static final String RESET = "reset";
  static final String FLUSH = "flush";
  static final String COMPLETE = "complete";

  private Controls() {}

  static boolean has(Message message, String control) {
    return message.properties().containsKey(control);
  }

  /** Whether it has any property besides its id and those named. */
  static boolean hasMoreThan(Message message, String... names) {
    int named = has(message, Message.ID) ? 1 : 0;
    for (String name : names) {
      named += has(message, name) ? 1 : 0;
    }
    return message.properties().size() > named;
  }

  /** How many messages a flush asks for: all, unless it is a number. */
  static long flushCount(Message message) {
    return message.get(FLUSH) instanceof Number count
        ? Math.max(count.longValue(), 0)
        : Long.MAX_VALUE;
  }

  /** A property that gives milliseconds, such as {@code delay}. */
  static double millis(Message message, String name, double otherwise) {
    Object value = message.get(name);
    double millis = value == null ? Double.NaN : JsNumbers.parseFloat(value);
    return Double.isNaN(millis) ? otherwise : millis;
  }

  static Duration duration(double millis) {
    return Duration.ofNanos((long) (Math.max(millis, 0) * 1e6));
  }
}
