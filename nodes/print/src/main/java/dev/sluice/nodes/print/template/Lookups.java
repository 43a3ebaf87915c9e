package dev.sluice.nodes.print.template;

import com.samskivert.mustache.Mustache;
import com.samskivert.mustache.Template;
import dev.sluice.api.FlowException;
import dev.sluice.api.Suggestions;
import dev.sluice.nodes.print.store.DataRecord;
import dev.sluice.nodes.print.store.RecordLayout;
import java.time.ZoneId;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How Mustache finds values: in the record alone, never through Java's methods. */
final class Lookups implements Mustache.Collector {
  private final ZoneId zone;

  /** The outermost context, where the search for a name ends. */
  record Root(RecordLayout layout, DataRecord record) {}

  Lookups(ZoneId zone) {
    this.zone = zone;
  }

  /** As in Mustache for JavaScript, a section skips empty text and zero. */
  @Override
  public @Nullable Iterator<?> toIterator(Object value) {
    if (value instanceof List<?> array) {
      return array.stream().map(element -> element == null ? "" : element).iterator();
    }
    boolean isNothing =
        value.equals("") || (value instanceof Number number && number.doubleValue() == 0);
    return isNothing ? Collections.emptyIterator() : null;
  }

  @Override
  public Mustache.VariableFetcher createFetcher(Object context, String name) {
    try {
      Tag tag = Tag.parse(name, zone);
      return (within, unused) -> fetch(tag, within);
    } catch (FlowException e) {
      // Mustache adds the line to what a fetcher throws.
      return (within, unused) -> {
        throw e;
      };
    }
  }

  private static @Nullable Object fetch(Tag tag, Object context) {
    if (tag.name().equals(".")) {
      return tag.formatted(context);
    }
    // A column's name may have dots itself, so the whole name comes first.
    if (has(context, tag.name())) {
      return tag.formatted(get(context, tag.name()));
    }
    List<String> path = tag.path();
    if (has(context, path.get(0))) {
      Object value = get(context, path.get(0));
      for (String key : path.subList(1, path.size())) {
        value = value instanceof Map<?, ?> object ? object.get(key) : null;
      }
      return tag.formatted(value);
    }
    if (context instanceof Root root) {
      return tag.isOptional() ? null : missing(tag.name(), root);
    }
    return Template.NO_FETCHER_FOUND;
  }

  private static boolean has(Object context, String name) {
    return context instanceof Root root
        ? root.layout().has(name)
        : context instanceof Map<?, ?> object && object.containsKey(name);
  }

  private static @Nullable Object get(Object context, String name) {
    return context instanceof Root root
        ? root.layout().value(root.record(), name)
        : ((Map<?, ?>) context).get(name);
  }

  private static Object missing(String name, Root root) {
    throw new FlowException(
        "The record has no field \"%s\".%s If it may be missing, write %s? in the tag."
            .formatted(name, Suggestions.forName(name, root.layout().names()), name));
  }

  @Override
  public <K, V> Map<K, V> createFetcherCache() {
    return new HashMap<>();
  }
}
