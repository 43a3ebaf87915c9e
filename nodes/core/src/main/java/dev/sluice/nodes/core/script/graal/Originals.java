package dev.sluice.nodes.core.script.graal;

import com.oracle.truffle.api.object.HiddenKey;
import com.oracle.truffle.js.runtime.objects.JSObject;
import com.oracle.truffle.js.runtime.objects.JSObjectUtil;
import java.time.OffsetDateTime;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Does for an array what a {@link Slot} does for a property: a decimal, a date or a long integer in
 * it comes back as it went in, also after the script has moved it.
 */
final class Originals {
  private static final HiddenKey KEY = new HiddenKey("originals");

  private final Map<Object, Pair> byPosition = new HashMap<>();
  private final Map<Object, Object> bySeen = new HashMap<>();

  /** A value, and what it would come back as. */
  private record Pair(Object original, Object seen) {}

  static @Nullable Originals find(JSObject container) {
    return (Originals) JSObjectUtil.getHiddenProperty(container, KEY);
  }

  static Originals of(JSObject container) {
    Originals originals = find(container);
    if (originals == null) {
      originals = new Originals();
      JSObjectUtil.putHiddenProperty(container, KEY, originals);
    }
    return originals;
  }

  static void copy(JSObject from, JSObject to) {
    Originals originals = find(from);
    if (originals != null) {
      of(to).byPosition.putAll(originals.byPosition);
      of(to).bySeen.putAll(originals.bySeen);
    }
  }

  /** The original of a value that was read at an index or key, or else that value. */
  static @Nullable Object restore(JSObject container, Object position, @Nullable Object seen) {
    Originals originals = isScalar(seen) ? find(container) : null;
    if (originals == null) {
      return seen;
    }
    Pair pair = originals.byPosition.get(position);
    if (pair != null && pair.seen().equals(seen)) {
      return pair.original();
    }
    return position instanceof Integer ? originals.bySeen.getOrDefault(seen, seen) : seen;
  }

  void note(Object position, @Nullable Object original, @Nullable Object seen) {
    if (original != null && seen != null && isScalar(seen)) {
      byPosition.put(position, new Pair(original, seen));
      bySeen.put(seen, original);
    }
  }

  private static boolean isScalar(@Nullable Object value) {
    return value instanceof Number || value instanceof String || value instanceof OffsetDateTime;
  }
}
