package dev.sluice.engine.log;

import dev.sluice.api.node.NodeInfo;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Hears what an editor shows of running flows. It is called on the flows' own threads, so it must
 * never wait. A node's id is unique only in its file.
 */
public interface Monitor {
  Monitor NONE = new Monitor() {};

  /** A node has a new badge, or with an empty one none. */
  default void status(String file, NodeInfo node, Map<String, Object> status) {}

  /** A debug node shows a value, which may change once this returns. */
  default void debug(
      String file,
      NodeInfo node,
      String property,
      @Nullable Object topic,
      @Nullable Object value) {}

  default void log(LogLine line) {}
}
