package dev.sluice.server.comms;

import dev.sluice.api.LogLevel;
import dev.sluice.api.node.NodeInfo;
import dev.sluice.api.text.Ellipsis;
import dev.sluice.api.value.Records;
import dev.sluice.api.value.Values;
import dev.sluice.engine.graph.FlowNode;
import dev.sluice.engine.graph.FlowSource;
import dev.sluice.engine.log.LogLine;
import dev.sluice.engine.log.Monitor;
import dev.sluice.engine.project.Deployment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Collects badges and debug messages for the editors. A flow only leaves them here: it never waits,
 * a badge replaces the one before, and debug messages beyond an allowance are counted and dropped.
 */
public final class LiveView implements Monitor {
  private static final int LONGEST_BADGE = 200;
  private static final int LONGEST_TOPIC = 100;
  private static final long ERROR = 20;
  private static final long WARNING = 30;

  private final Deployment deployment;
  private final EditorIds ids;
  private final UnaryOperator<String> hideSecrets;
  private final Map<Source, Badge> badges = new ConcurrentHashMap<>();
  private final Set<Source> changed = ConcurrentHashMap.newKeySet();
  private final Queue<Supplier<Event>> messages = new ConcurrentLinkedQueue<>();
  private final Allowance allowance = new Allowance();
  private volatile @Nullable Map<String, Origin> originsByLabel;
  private volatile boolean watched;

  private record Source(String file, String id) {}

  private record Badge(@Nullable String fill, @Nullable String shape, String text) {}

  private record Origin(String file, NodeInfo node) {}

  public LiveView(Deployment deployment, EditorIds ids, UnaryOperator<String> hideSecrets) {
    this.deployment = deployment;
    this.ids = ids;
    this.hideSecrets = hideSecrets;
  }

  @Override
  public void status(String file, NodeInfo node, Map<String, Object> status) {
    Source source = new Source(file, node.id());
    Badge badge =
        status.isEmpty()
            ? null
            : new Badge(
                word(status.get("fill")),
                word(status.get("shape")),
                Values.text(status.get("text")));
    Badge before = badge == null ? badges.remove(source) : badges.put(source, badge);
    if (watched && !Objects.equals(before, badge)) {
      changed.add(source);
    }
  }

  private static @Nullable String word(@Nullable Object value) {
    return value instanceof String text ? text : null;
  }

  @Override
  public void debug(
      String file, NodeInfo node, String property, @Nullable Object topic, @Nullable Object value) {
    if (watched && allowance.admitsMessage()) {
      EditorValue shown = EditorValue.of(value, hideSecrets);
      allowance.spend(shown.text().length());
      Map<String, Object> data = shown.toObject();
      data.put("property", property);
      if (topic instanceof String || topic instanceof Number) {
        data.put("topic", cut(Values.text(topic), LONGEST_TOPIC));
      }
      messages.add(() -> debugEvent(new Origin(file, node), data));
    }
  }

  @Override
  public void log(LogLine line) {
    boolean matters = line.level() == LogLevel.WARN || line.level() == LogLevel.ERROR;
    if (watched && matters && allowance.admitsMessage()) {
      Map<String, Object> data =
          notice(line.level() == LogLevel.ERROR ? ERROR : WARNING, line.source(), line.text());
      messages.add(() -> debugEvent(origins().get(line.source()), data));
    }
  }

  private static Map<String, Object> notice(long level, String source, String text) {
    Map<String, Object> data = EditorValue.of(text).toObject();
    data.put("level", level);
    data.put("name", source);
    return data;
  }

  /** The editor finds a node by the tab and the subflow instances around it. */
  private Event debugEvent(@Nullable Origin origin, Map<String, Object> data) {
    if (origin != null) {
      NodeInfo node = origin.node();
      List<String> path = ids.pathOf(origin.file(), node);
      data.put("id", ids.of(origin.file(), node.id()));
      data.put("name", node.name());
      data.put("type", node.type());
      data.put("z", path.get(0));
      data.put("path", String.join("/", path.subList(0, path.size() - 1)));
      if (path.size() > 2) {
        data.put("_alias", path.get(path.size() - 1));
      }
    }
    return new Event("debug", data);
  }

  private Map<String, Origin> origins() {
    Map<String, Origin> known = originsByLabel;
    if (known == null) {
      known = new HashMap<>();
      for (FlowSource source : deployment.sources()) {
        for (FlowNode node : source.file().runnableNodes()) {
          known.put(node.label(), new Origin(source.file().name(), node.info()));
        }
      }
      originsByLabel = known;
    }
    return known;
  }

  void flowsChanged() {
    originsByLabel = null;
  }

  /** Without an editor, only the last badges are kept. */
  void setWatched(boolean byAnEditor) {
    watched = byAnEditor;
  }

  /** Starts a new second of the debug sidebar's allowance. */
  void renewAllowance() {
    long leftOut = allowance.renew();
    if (leftOut > 0) {
      messages.add(() -> debugEvent(null, notice(WARNING, "debug", leftOut + " more not shown.")));
    }
  }

  List<Event> allBadges() {
    return badges.keySet().stream().map(this::badgeEvent).toList();
  }

  List<Event> takeChangedBadges() {
    List<Event> events = new ArrayList<>();
    for (Source source : List.copyOf(changed)) {
      changed.remove(source);
      events.add(badgeEvent(source));
    }
    return events;
  }

  List<Event> takeMessages() {
    List<Event> events = new ArrayList<>();
    for (Supplier<Event> next = messages.poll(); next != null; next = messages.poll()) {
      events.add(next.get());
    }
    return events;
  }

  private Event badgeEvent(Source source) {
    Badge badge = badges.get(source);
    Map<String, Object> data =
        badge == null
            ? Map.of()
            : Records.fields(
                new Badge(badge.fill(), badge.shape(), cut(badge.text(), LONGEST_BADGE)));
    return new Event("status/" + ids.of(source.file(), source.id()), data);
  }

  private String cut(String text, int length) {
    String hidden = hideSecrets.apply(text);
    return Ellipsis.after(length, hidden, "...");
  }
}
