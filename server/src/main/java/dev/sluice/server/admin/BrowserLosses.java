package dev.sluice.server.admin;

import dev.sluice.api.value.Values;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gives back what JavaScript takes from flows on their way through the editor: it drops the last
 * zeros of a decimal, and puts keys such as {@code "2027"} first.
 */
final class BrowserLosses {
  private static final Pattern INDEX = Pattern.compile("0|[1-9]\\d{0,9}");

  private BrowserLosses() {}

  /** The items that the editor has sent, with all that it did not change as it was saved. */
  static List<Item> undo(List<Item> sent, List<Item> saved) {
    Map<String, Item> byId = new HashMap<>();
    saved.forEach(item -> byId.put(item.id(), item));
    List<Item> restored = new ArrayList<>();
    for (Item item : sent) {
      Item before = byId.get(item.id());
      restored.add(before == null ? item : new Item(object(item.fields(), before.fields())));
    }
    return restored;
  }

  private static @Nullable Object value(@Nullable Object sent, @Nullable Object saved) {
    if (sent instanceof Number number && saved instanceof Number exact) {
      return Values.decimal(number).compareTo(Values.decimal(exact)) == 0 ? saved : sent;
    }
    if (sent instanceof Map<?, ?> fields && saved instanceof Map<?, ?> before) {
      return object(Values.object(fields), Values.object(before));
    }
    if (sent instanceof List<?> elements && saved instanceof List<?> before) {
      List<@Nullable Object> array = new ArrayList<>();
      for (int i = 0; i < elements.size(); i++) {
        array.add(value(elements.get(i), i < before.size() ? before.get(i) : null));
      }
      return array;
    }
    return sent;
  }

  private static Map<String, Object> object(Map<String, Object> sent, Map<String, Object> saved) {
    Map<String, Object> object = new LinkedHashMap<>();
    for (String key : order(sent.keySet(), List.copyOf(saved.keySet()))) {
      object.put(key, value(sent.get(key), saved.get(key)));
    }
    return object;
  }

  /** Each key that is a number goes back behind the one that it followed, and a new one last. */
  private static List<String> order(Set<String> sent, List<String> saved) {
    List<String> keys = new ArrayList<>(sent);
    keys.removeIf(INDEX.asMatchPredicate());
    if (keys.size() == sent.size()) {
      return keys;
    }
    int next = 0;
    for (String key : saved) {
      if (sent.contains(key) && INDEX.matcher(key).matches()) {
        keys.add(next++, key);
      } else if (sent.contains(key)) {
        next = keys.indexOf(key) + 1;
      }
    }
    return Stream.concat(keys.stream(), sent.stream()).distinct().toList();
  }
}
