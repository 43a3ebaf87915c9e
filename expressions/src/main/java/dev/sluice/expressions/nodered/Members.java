package dev.sluice.expressions.nodered;

import dev.sluice.api.FlowException;
import dev.sluice.api.value.Fields;
import dev.sluice.api.value.Undefined;
import dev.sluice.api.value.Values;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** One step of a property path: reads, writes and removes a member of any value. */
final class Members {
  /** JavaScript's arrays are sparse. Ours are not, so one assignment could take all memory. */
  private static final int MAX_GAP = 10_000_000;

  private Members() {}

  static @Nullable Object get(@Nullable Object owner, Object key) {
    if (owner instanceof Fields fields && key instanceof String name) {
      return fields.getOrDefault(name, Undefined.VALUE);
    }
    if (owner instanceof Map<?, ?> object) {
      String name = key.toString();
      Object value = object.get(name);
      return value != null || object.containsKey(name) ? value : Undefined.VALUE;
    }
    if (Values.plain(owner) instanceof List<?> array) {
      return element(key, array.size(), array::get);
    }
    if (owner instanceof byte[] bytes) {
      return element(key, bytes.length, index -> Byte.toUnsignedLong(bytes[index]));
    }
    if (owner instanceof String text) {
      return element(key, text.length(), index -> text.substring(index, index + 1));
    }
    return Undefined.VALUE;
  }

  private static @Nullable Object element(Object key, int length, IntFunction<Object> elements) {
    if (key.equals("length")) {
      return (long) length;
    }
    int index = index(key);
    return index >= 0 && index < length ? elements.apply(index) : Undefined.VALUE;
  }

  /** False if the owner cannot have such a member. */
  static boolean set(@Nullable Object owner, Object key, @Nullable Object value) {
    if (owner instanceof Map<?, ?> object) {
      Values.object(object).put(key.toString(), value);
      return true;
    }
    int index = index(key);
    if (owner instanceof List<?> array && index >= 0) {
      grow(Values.array(array), index + 1).set(index, value);
      return true;
    }
    if (owner instanceof byte[] bytes && index >= 0 && index < bytes.length) {
      bytes[index] = (byte) (long) JsNumbers.toDouble(value);
      return true;
    }
    return false;
  }

  private static List<Object> grow(List<Object> array, int size) {
    if (size - array.size() > MAX_GAP) {
      throw new FlowException(
          "The index "
              + (size - 1)
              + " is too far past the end of its array. Use an object for keys that large.");
    }
    while (array.size() < size) {
      array.add(Undefined.VALUE);
    }
    return array;
  }

  static void remove(@Nullable Object owner, Object key) {
    if (owner instanceof Map<?, ?> object) {
      object.remove(key.toString());
    } else if (owner instanceof List<?> array) {
      int index = index(key);
      if (index >= 0 && index < array.size()) {
        array.remove(index);
      }
    }
  }

  private static int index(Object key) {
    if (key instanceof Integer index) {
      return index;
    }
    return key instanceof String name && PathParser.isIndex(name) ? Integer.parseInt(name) : -1;
  }
}
