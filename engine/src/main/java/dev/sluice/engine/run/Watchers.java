package dev.sluice.engine.run;

import dev.sluice.api.FlowException;
import dev.sluice.api.Message;
import dev.sluice.api.node.NodeInfo;
import dev.sluice.api.node.Watch;
import dev.sluice.api.rows.Rows;
import dev.sluice.api.value.Fields;
import dev.sluice.api.value.Values;
import dev.sluice.engine.graph.Container;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;

/** The catch, status and complete nodes of a flow file, and which of them hears of what. */
final class Watchers {
  /** A message that fails at one node this many times in a row is in a loop. */
  private static final long ERROR_LOOP = 10;

  /** Those that name their nodes come first, and those that take what is left come last. */
  private static final Comparator<Watcher> PRECEDENCE =
      Comparator.comparing(
              (Watcher watcher) ->
                  watcher.watch().nodes() == null && !watcher.watch().ownGroupOnly())
          .thenComparing(watcher -> watcher.watch().uncaughtOnly());

  private final List<Watcher> errors = new ArrayList<>();
  private final List<Watcher> statuses = new ArrayList<>();
  private final Map<String, List<Watcher>> completions = new HashMap<>();

  private record Watcher(LiveNode node, Watch watch) {
    Container container() {
      return node.node().container();
    }

    boolean covers(String nodeId, Container where) {
      boolean sameFlow = container().flow().id().equals(where.flow().id());
      boolean inGroup =
          !watch.ownGroupOnly()
              || container().kind() != Container.Kind.GROUP
              || groupsUpTo(where) >= 0;
      return sameFlow && inGroup && (watch.nodes() == null || watch.nodes().contains(nodeId));
    }

    /**
     * How many groups lie between a container and this watcher's own, or -1 if that is not around
     * it.
     */
    int groupsUpTo(Container where) {
      int distance = 0;
      for (Container at = where; at != null; at = at.parent(), distance++) {
        if (at.id().equals(container().id())) {
          return distance;
        }
      }
      return -1;
    }

    int distance(Container where) {
      int groups = groupsUpTo(where);
      return groups < 0 || container().kind() != Container.Kind.GROUP ? Integer.MAX_VALUE : groups;
    }

    /** A watcher that feeds a node would set itself off without end. */
    boolean feeds(LiveNode other) {
      return node.wiredTo(0).contains(other);
    }
  }

  /** What became of an error. */
  enum Catch {
    UNCAUGHT,
    CAUGHT,
    HANDLED
  }

  void add(LiveNode node, Watch watch) {
    Watcher watcher = new Watcher(node, watch);
    switch (watch.event()) {
      case ERROR -> errors.add(watcher);
      case STATUS -> statuses.add(watcher);
      case COMPLETE ->
          Objects.requireNonNullElse(watch.nodes(), Set.<String>of())
              .forEach(
                  id -> completions.computeIfAbsent(id, unused -> new ArrayList<>()).add(watcher));
    }
  }

  void remove(LiveNode node) {
    Predicate<Watcher> own = watcher -> watcher.node() == node;
    errors.removeIf(own);
    statuses.removeIf(own);
    completions.values().forEach(watchers -> watchers.removeIf(own));
    completions.values().removeIf(List::isEmpty);
  }

  boolean watchCompletionOf(LiveNode node) {
    return !completions.isEmpty() && completions.containsKey(node.id());
  }

  void tellCompletion(LiveNode source, Message message, RunScope scope) {
    for (Watcher watcher : completions.getOrDefault(source.id(), List.of())) {
      if (!watcher.feeds(source)) {
        Message copy =
            message.copy().set("complete", new LinkedHashMap<>(Map.of("source", describe(source))));
        new Envelope(scope, watcher.node(), copy).run();
      }
    }
  }

  void tellStatus(LiveNode source, Map<String, Object> status) {
    if (statuses.isEmpty()) {
      return;
    }
    for (Watcher watcher : nearest(statuses, source, Predicate.not(Container::hasStatusPort))) {
      if (watcher.watch().nodes() == null || !watcher.feeds(source)) {
        Map<String, Object> told = Values.copyObject(status);
        told.computeIfPresent("text", (key, text) -> Values.text(text));
        told.put("source", describe(source));
        watcher.node().beginRun(new Message().set("status", told), null).run();
      }
    }
  }

  Catch tellError(LiveNode source, FlowException error, Message message, Run failed) {
    long count = timesFailedAt(source, message) + 1;
    Catch result = Catch.UNCAUGHT;
    boolean caughtByOthers = false;
    for (Watcher watcher :
        count >= ERROR_LOOP ? List.<Watcher>of() : nearest(errors, source, subflow -> true)) {
      if (!(watcher.watch().uncaughtOnly() && caughtByOthers)) {
        caughtByOthers |= !watcher.watch().uncaughtOnly() && result == Catch.UNCAUGHT;
        result =
            watcher.watch().handles() || result == Catch.HANDLED ? Catch.HANDLED : Catch.CAUGHT;
        watcher
            .node()
            .followRun(
                failed.launch(),
                errorMessage(source, error, message, count),
                failed,
                failed.dutiesHeld())
            .run();
      }
    }
    return result;
  }

  private static long timesFailedAt(LiveNode source, Message message) {
    if (message.get("error") instanceof Map<?, ?> error
        && error.get("source") instanceof Map<?, ?> earlier
        && source.id().equals(earlier.get("id"))
        && earlier.get("count") instanceof Number count) {
      return count.longValue();
    }
    return 0;
  }

  private static Message errorMessage(
      LiveNode source, FlowException error, Message message, long count) {
    Message copy = copyForCatch(message);
    if (copy.properties().containsKey("error")) {
      copy.set("_error", copy.get("error"));
    }
    Map<String, Object> from = describe(source);
    from.put("count", count);
    Map<String, Object> told = new LinkedHashMap<>();
    told.put("message", error.reason());
    told.put("source", from);
    told.putAll(Values.copyObject(error.details()));
    return copy.set("error", told);
  }

  private static Message copyForCatch(Message message) {
    try {
      // Rows end with the run that failed.
      return message.payload() instanceof Rows ? message.copyWith(null) : message.copy();
    } catch (FlowException | StackOverflowError unreadable) {
      // A script's getter throws, or its object is nested too deeply. That may be the very error.
      return new Message(new Fields(message.properties()));
    }
  }

  /**
   * The watchers in the node's own flow or, if there are none, of the subflow instance that it is
   * in, and so on.
   */
  private static List<Watcher> nearest(
      List<Watcher> watchers, LiveNode source, Predicate<Container> letsOut) {
    String id = source.id();
    Container where = source.node().container();
    while (true) {
      List<Watcher> found = covering(watchers, id, where);
      Container flow = where.flow();
      Container around = flow.parent();
      if (!found.isEmpty()
          || flow.kind() != Container.Kind.SUBFLOW
          || around == null
          || !letsOut.test(flow)) {
        return found;
      }
      id = flow.id();
      where = around;
    }
  }

  private static List<Watcher> covering(List<Watcher> watchers, String id, Container where) {
    return watchers.stream()
        .filter(watcher -> watcher.covers(id, where))
        .sorted(
            Comparator.comparing((Watcher watcher) -> watcher.distance(where))
                .thenComparing(PRECEDENCE))
        .toList();
  }

  private static Map<String, Object> describe(LiveNode node) {
    NodeInfo info = node.node().info();
    Map<String, Object> source = new LinkedHashMap<>();
    source.put("id", info.id());
    source.put("type", info.type());
    if (info.name() != null) {
      source.put("name", info.name());
    }
    return source;
  }
}
