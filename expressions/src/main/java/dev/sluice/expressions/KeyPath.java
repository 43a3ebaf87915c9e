package dev.sluice.expressions;

import dev.sluice.api.Message;
import dev.sluice.api.Scope;
import dev.sluice.api.option.Expression;
import dev.sluice.api.rows.Rows;
import dev.sluice.api.value.Fields;
import dev.sluice.api.value.Values;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A path into a value. Whatever is missing on the way gives null. */
final class KeyPath implements Expression {
  /** Up to here, an element of rows is found without reading them all. */
  private static final int PEEKED_ROWS = 1000;

  private final Expression start;
  private final Expression[] keys;

  /** The keys that are constant text, interned as objects find those fastest. */
  private final @Nullable String[] names;

  private KeyPath(Expression start, List<Expression> keys) {
    this.start = start;
    this.keys = keys.toArray(new Expression[0]);
    this.names = keys.stream().map(KeyPath::name).toArray(String[]::new);
  }

  private static @Nullable String name(Expression key) {
    return key instanceof Constant constant && constant.value() instanceof String name
        ? name.intern()
        : null;
  }

  static Expression of(Expression start, List<Expression> keys) {
    return keys.isEmpty() ? start : new KeyPath(start, keys);
  }

  @Override
  public @Nullable Object evaluate(Message message, Scope scope, @Nullable Object item) {
    Object value = start.evaluate(message, scope, item);
    for (int i = 0; i < keys.length && value != null; i++) {
      value =
          names[i] != null && value instanceof Fields object
              ? object.get(names[i])
              : child(value, keys[i].evaluate(message, scope, item));
    }
    return value;
  }

  static @Nullable Object child(@Nullable Object parent, @Nullable Object key) {
    if (key == null) {
      return null;
    }
    if (parent instanceof Map<?, ?> object) {
      return object.get(Values.text(key));
    }
    if (!(Numbers.parse(key).map(Numbers::simplest).orElse(null) instanceof Long index)) {
      return null;
    }
    if (parent instanceof Rows rows) {
      boolean early = index >= 0 && index < PEEKED_ROWS;
      return element(early ? rows.peek(index.intValue() + 1) : rows.toList(), index);
    }
    return parent instanceof List<?> array ? element(array, index) : null;
  }

  /** A negative index counts from the end. */
  private static @Nullable Object element(List<?> array, long index) {
    long position = index < 0 ? index + array.size() : index;
    return position >= 0 && position < array.size() ? array.get((int) position) : null;
  }
}
