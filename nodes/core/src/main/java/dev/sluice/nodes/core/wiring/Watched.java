package dev.sluice.nodes.core.wiring;

import dev.sluice.api.node.NodeContext;
import dev.sluice.api.node.Receiver;
import dev.sluice.api.node.Watch;
import dev.sluice.api.value.Values;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The nodes that a watcher hears of.
 *
 * @param ids null for all
 */
record Watched(@Nullable Set<String> ids, boolean ownGroupOnly) {
  static final Watched ALL = new Watched(null, false);

  static Watched fromOption(Object raw) {
    if (raw.equals("group")) {
      return new Watched(null, true);
    }
    return new Watched(
        Values.elements(raw).stream().map(Values::text).collect(Collectors.toSet()), false);
  }

  static Receiver watch(
      @Nullable Watched scope, Function<Watched, Watch> watch, NodeContext context) {
    context.watch(watch.apply(scope == null ? ALL : scope));
    return Receiver.RELAY;
  }
}
