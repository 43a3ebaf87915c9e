package dev.sluice.expressions;

import com.dashjoin.jsonata.Jsonata;
import com.dashjoin.jsonata.Utils;
import dev.sluice.api.FlowException;
import dev.sluice.api.value.Fields;
import dev.sluice.api.value.Undefined;
import dev.sluice.api.value.Values;
import java.math.BigDecimal;
import java.time.temporal.Temporal;
import java.util.AbstractList;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Shows values to one evaluation in the few types that JSONata knows, without copying them, and
 * restores those that it only passed on.
 */
final class JsonataValues {
  static final int DIGITS_OF_DOUBLE = 15;

  private static final long WHOLE_DOUBLES = 1L << 53;

  private final boolean copiedAsText;
  private final Map<Object, Object> originals;

  /**
   * The library's transform operator and $clone copy through JSON text. With {@code copiedAsText},
   * numbers that would not survive that are shown as text, and stand-ins are known by their value.
   */
  JsonataValues(boolean copiedAsText) {
    this.copiedAsText = copiedAsText;
    originals = copiedAsText ? new HashMap<>() : new IdentityHashMap<>(4);
  }

  static boolean fitsDouble(long number) {
    return number > -WHOLE_DOUBLES && number < WHOLE_DOUBLES;
  }

  static boolean fitsDouble(BigDecimal decimal) {
    return decimal.precision() <= DIGITS_OF_DOUBLE && Math.abs(decimal.scale()) <= DIGITS_OF_DOUBLE;
  }

  /** To the library, Java's null means undefined. */
  @Nullable Object show(@Nullable Object value) {
    if (value instanceof String || value instanceof Boolean) {
      return value;
    }
    if (value == null || value == Undefined.VALUE) {
      return value == null ? Jsonata.NULL_VALUE : null;
    }
    if (value instanceof Long number) {
      if (!fitsDouble(number)) {
        return showLarge(number);
      }
      // Arrays are compared by equals(), and the expression's own small numbers are Integers.
      return number == number.intValue() ? (Object) number.intValue() : number;
    }
    if (value instanceof BigDecimal decimal) {
      return fitsDouble(decimal) ? standIn(decimal.doubleValue(), decimal) : showLarge(decimal);
    }
    if (value instanceof Map<?, ?> object) {
      return new ObjectView(Values.object(object));
    }
    if (Values.plain(value) instanceof List<?> array) {
      return new ArrayView(array);
    }
    if (value instanceof JsonataProgram.Builtin function) {
      return new Jsonata.JFunction(
          (input, arguments) -> show(function.call(restoreAll(arguments))), null);
    }
    if (value instanceof JsonataProgram.Instance instance) {
      return new InstanceView(instance);
    }
    return value instanceof Temporal || value instanceof byte[]
        ? standIn(Values.text(value), value)
        : value;
  }

  @Nullable Object restore(@Nullable Object result) {
    if (result == null || Jsonata.NULL_VALUE.equals(result)) {
      return result == null ? Undefined.VALUE : null;
    }
    Object original =
        result instanceof String || result instanceof Double ? originals.get(result) : null;
    if (original != null) {
      return original;
    }
    if (result instanceof Number number) {
      return restoreNumber(number);
    }
    if (result instanceof ObjectView view) {
      return view.object;
    }
    if (result instanceof InstanceView view) {
      return view.instance.value();
    }
    if (result instanceof ArrayView view) {
      return view.array;
    }
    if (result instanceof Map<?, ?> object) {
      Map<String, Object> restored = new Fields();
      object.forEach((key, value) -> restored.put(String.valueOf(key), restoreMember(value)));
      return restored;
    }
    if (result instanceof List<?> array) {
      List<Object> restored = new ArrayList<>(array.size());
      array.forEach(element -> restored.add(restoreMember(element)));
      return restored;
    }
    if (Utils.isFunction(result) || com.dashjoin.jsonata.Functions.isLambda(result)) {
      throw new FlowException("JSONata: the result is a function. Call it, as in $now().");
    }
    return result;
  }

  /** In a copy that the library has read back from JSON text, Java's null is JSON's. */
  private @Nullable Object restoreMember(@Nullable Object member) {
    return member == null && copiedAsText ? null : restore(member);
  }

  private List<Object> restoreAll(List<?> results) {
    List<Object> restored = new ArrayList<>(results.size());
    results.forEach(element -> restored.add(restore(element)));
    return restored;
  }

  private static Object restoreNumber(Number number) {
    if (number instanceof Integer) {
      return number.longValue();
    }
    boolean whole =
        number instanceof Double real && real == Math.rint(real) && Math.abs(real) < WHOLE_DOUBLES;
    return whole ? (Object) number.longValue() : number;
  }

  private Object showLarge(Number number) {
    return copiedAsText ? standIn(Values.text(number), number) : number;
  }

  private Object standIn(Object shown, Object original) {
    originals.put(shown, original);
    return shown;
  }

  private final class ObjectView extends AbstractMap<String, Object> {
    private final Map<String, Object> object;

    ObjectView(Map<String, Object> object) {
      this.object = object;
    }

    @Override
    public @Nullable Object get(Object key) {
      Object value = object.get(key);
      return value != null || containsKey(key) ? show(value) : null;
    }

    /** The library would take a key that a script has set to undefined for a null. */
    @Override
    public boolean containsKey(Object key) {
      return object.getOrDefault(key, Undefined.VALUE) != Undefined.VALUE;
    }

    @Override
    public Set<String> keySet() {
      return Collections.unmodifiableSet(object.keySet());
    }

    @Override
    public Set<Map.Entry<String, Object>> entrySet() {
      Map<String, Object> shown = new LinkedHashMap<>();
      object.forEach((key, value) -> shown.put(key, show(value)));
      shown.values().removeIf(Objects::isNull);
      return shown.entrySet();
    }
  }

  private final class InstanceView extends AbstractMap<String, Object> {
    private final JsonataProgram.Instance instance;

    InstanceView(JsonataProgram.Instance instance) {
      this.instance = instance;
    }

    @Override
    public @Nullable Object get(Object key) {
      return show(instance.method(key.toString()));
    }

    @Override
    public Set<Map.Entry<String, Object>> entrySet() {
      return Set.of();
    }
  }

  private final class ArrayView extends AbstractList<Object> {
    private final List<?> array;

    ArrayView(List<?> array) {
      this.array = array;
    }

    @Override
    public @Nullable Object get(int index) {
      return show(array.get(index));
    }

    @Override
    public int size() {
      return array.size();
    }
  }
}
