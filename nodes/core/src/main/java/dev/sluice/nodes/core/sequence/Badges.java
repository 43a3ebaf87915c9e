package dev.sluice.nodes.core.sequence;

import dev.sluice.api.value.Fields;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the nodes that keep messages show in the editor. */
final class Badges {
  static final Map<String, Object> EMPTIED = of("blue", "ring", 0L);

  private Badges() {}

  static Map<String, Object> waiting(long count) {
    return of("blue", "dot", count);
  }

  static Map<String, Object> of(String fill, String shape, @Nullable Object text) {
    Map<String, Object> badge = new Fields();
    badge.put("fill", fill);
    badge.put("shape", shape);
    if (text != null) {
      badge.put("text", text);
    }
    return badge;
  }
}
