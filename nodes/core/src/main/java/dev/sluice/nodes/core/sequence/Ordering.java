package dev.sluice.nodes.core.sequence;

import dev.sluice.expressions.nodered.JavaScript;
import dev.sluice.expressions.nodered.JsNumbers;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * JavaScript's order of keys, made total: keys are compared as numbers if any is one, and otherwise
 * as text. Those that have no place in that order come last.
 */
record Ordering(boolean asNumbers, boolean descending) {
  interface Key<T> {
    @Nullable Object of(T item);
  }

  private record Keyed<T, K>(T item, K key) {}

  <T> void sort(List<T> items, Key<T> key) {
    List<Object> keys = new ArrayList<>(items.size());
    items.forEach(item -> keys.add(key.of(item)));
    if (asNumbers || keys.stream().anyMatch(Ordering::isNumeric)) {
      sort(items, keys, Ordering::number, (a, b) -> (int) Math.signum(JsNumbers.compare(a, b)));
    } else {
      sort(items, keys, Ordering::text, Comparator.<String>naturalOrder());
    }
  }

  private <T, K> void sort(
      List<T> items,
      List<Object> keys,
      Function<Object, Optional<K>> convert,
      Comparator<K> order) {
    List<Keyed<T, K>> comparable = new ArrayList<>(items.size());
    List<T> others = new ArrayList<>();
    for (int i = 0; i < items.size(); i++) {
      T item = items.get(i);
      convert
          .apply(keys.get(i))
          .ifPresentOrElse(key -> comparable.add(new Keyed<>(item, key)), () -> others.add(item));
    }
    comparable.sort(Comparator.comparing(Keyed::key, descending ? order.reversed() : order));
    items.clear();
    comparable.forEach(keyed -> items.add(keyed.item()));
    items.addAll(others);
  }

  private static boolean isNumeric(@Nullable Object key) {
    return key instanceof Number || key instanceof Boolean || key instanceof OffsetDateTime;
  }

  private static Optional<Number> number(@Nullable Object key) {
    Number number = JsNumbers.toNumber(key);
    return JsNumbers.isNaN(number) ? Optional.empty() : Optional.of(number);
  }

  private static Optional<String> text(@Nullable Object key) {
    return JavaScript.isNullish(key) ? Optional.empty() : Optional.of(JavaScript.toText(key));
  }
}
