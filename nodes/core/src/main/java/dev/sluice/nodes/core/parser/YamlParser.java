package dev.sluice.nodes.core.parser;

import dev.sluice.api.FlowException;
import dev.sluice.api.value.Undefined;
import dev.sluice.api.value.Values;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.common.Anchor;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.NodeEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.parser.Parser;
import org.snakeyaml.engine.v2.parser.ParserImpl;
import org.snakeyaml.engine.v2.scanner.StreamReader;

/** Reads a YAML document into values, with timestamps, merge keys and the standard tags. */
public final class YamlParser {
  static final int MAX_DEPTH = 200;

  /** How many values aliases may add, beyond one for each character of the text. */
  static final int MAX_COPIES = 1_000_000;

  private static final LoadSettings SETTINGS =
      LoadSettings.builder().setCodePointLimit(Integer.MAX_VALUE).build();

  /** An anchor's value, with the number of values and of levels in it. */
  private record Anchored(@Nullable Object value, long size, int height) {}

  private final Parser events;
  private final Map<Anchor, Anchored> anchors = new HashMap<>();
  private long copiesLeft;
  private long values;
  private int deepest;

  private YamlParser(String text) {
    events = new ParserImpl(SETTINGS, new StreamReader(SETTINGS, text));
    copiesLeft = MAX_COPIES + (long) text.length();
  }

  /**
   * The document's value, or {@link Undefined} for a blank text.
   *
   * @throws FlowException with the line and column of a fault
   */
  public static @Nullable Object parse(String text) {
    try {
      return text.isBlank() ? Undefined.VALUE : new YamlParser(text).document();
    } catch (MarkedYamlEngineException e) {
      throw fault(e.getProblemMark(), e.getProblem());
    } catch (YamlEngineException e) {
      throw fault(Optional.empty(), String.valueOf(e.getMessage()));
    }
  }

  private @Nullable Object document() {
    events.next();
    if (events.next().getEventId() == Event.ID.StreamEnd) {
      return null;
    }
    Object value = value(events.next(), 0);
    events.next();
    Event after = events.next();
    if (after.getEventId() != Event.ID.StreamEnd) {
      throw fault(after, "a second document starts here, and only one can be read");
    }
    return value;
  }

  private @Nullable Object value(Event event, int depth) {
    if (event instanceof AliasEvent alias) {
      return copy(alias, depth);
    }
    Optional<Anchor> anchor = ((NodeEvent) event).getAnchor();
    if (anchor.isEmpty()) {
      return content(event, depth);
    }
    long valuesBefore = values;
    int deepestBefore = deepest;
    deepest = depth;
    Object value = content(event, depth);
    anchors.put(anchor.get(), new Anchored(value, values - valuesBefore, deepest - depth));
    deepest = Math.max(deepest, deepestBefore);
    return value;
  }

  /** A message's values form a tree, so an alias is a copy. */
  private @Nullable Object copy(AliasEvent alias, int depth) {
    Anchored anchored = anchors.get(alias.getAlias());
    if (anchored == null) {
      throw fault(
          alias, "*" + alias.getAlias() + " needs a finished value with that anchor before it");
    }
    reach(alias, depth + anchored.height());
    values += anchored.size();
    copiesLeft -= anchored.size();
    if (copiesLeft < 0) {
      throw fault(alias, "the aliases expand to more than " + MAX_COPIES + " values");
    }
    return Values.copy(anchored.value());
  }

  private void reach(Event event, int depth) {
    if (depth > MAX_DEPTH) {
      throw fault(event, "it nests more than " + MAX_DEPTH + " levels deep");
    }
    deepest = Math.max(deepest, depth);
  }

  private @Nullable Object content(Event event, int depth) {
    values++;
    if (event instanceof ScalarEvent scalar) {
      boolean implicit = scalar.isPlain() && scalar.getTag().isEmpty();
      return implicit
          ? YamlScalars.resolve(scalar.getValue())
          : tagged(event, scalar.getTag(), scalar.getValue());
    }
    reach(event, depth + 1);
    Object collection =
        event.getEventId() == Event.ID.MappingStart ? mapping(depth + 1) : sequence(depth + 1);
    return tagged(event, ((CollectionStartEvent) event).getTag(), collection);
  }

  private static @Nullable Object tagged(Event event, Optional<String> tag, Object value) {
    try {
      return tag.isEmpty() ? value : YamlTags.apply(tag.get(), value);
    } catch (IllegalArgumentException e) {
      throw fault(event, String.valueOf(e.getMessage()));
    }
  }

  private List<Object> sequence(int depth) {
    List<Object> sequence = new ArrayList<>();
    for (Event event = events.next();
        event.getEventId() != Event.ID.SequenceEnd;
        event = events.next()) {
      sequence.add(value(event, depth));
    }
    return sequence;
  }

  private Map<String, Object> mapping(int depth) {
    Map<String, Object> mapping = new LinkedHashMap<>();
    Set<String> merged = new HashSet<>();
    for (Event event = events.next();
        event.getEventId() != Event.ID.MappingEnd;
        event = events.next()) {
      String key = key(event, value(event, depth));
      Object value = value(events.next(), depth);
      if (key.equals("<<") && event instanceof ScalarEvent scalar && scalar.isPlain()) {
        merge(event, value, mapping, merged);
        continue;
      }
      int size = mapping.size();
      mapping.put(key, value);
      if (mapping.size() == size && !merged.remove(key)) {
        throw fault(event, "the key " + Values.describe(key) + " is given twice");
      }
    }
    return mapping;
  }

  private static String key(Event event, @Nullable Object key) {
    if (key instanceof String text) {
      return text;
    }
    if (key instanceof Map || key instanceof byte[]) {
      throw fault(event, "a key must be text. Put text that starts with a brace in quotes");
    }
    if (key instanceof List<?> parts) {
      return parts.stream().map(part -> key(event, part)).collect(Collectors.joining(","));
    }
    if (key instanceof OffsetDateTime && event instanceof ScalarEvent date) {
      return date.getValue();
    }
    return key == null ? "null" : Values.text(key);
  }

  private static void merge(
      Event event, @Nullable Object sources, Map<String, Object> mapping, Set<String> merged) {
    for (Object source :
        sources instanceof List<?> list ? list : Collections.singletonList(sources)) {
      if (!(source instanceof Map<?, ?> fields)) {
        throw fault(event, "<< merges mappings, not " + Values.describe(source));
      }
      for (Map.Entry<String, Object> field : Values.object(fields).entrySet()) {
        if (!mapping.containsKey(field.getKey())) {
          mapping.put(field.getKey(), field.getValue());
          merged.add(field.getKey());
        }
      }
    }
  }

  private static FlowException fault(Event event, String problem) {
    return fault(event.getStartMark(), problem);
  }

  private static FlowException fault(Optional<Mark> mark, String problem) {
    String place =
        mark.map(at -> " at line " + (at.getLine() + 1) + ", column " + (at.getColumn() + 1))
            .orElse("");
    return new FlowException("Not valid YAML" + place + ": " + problem + ".");
  }
}
