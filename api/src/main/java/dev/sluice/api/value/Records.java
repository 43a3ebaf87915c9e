package dev.sluice.api.value;

import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns records into plain {@linkplain Values values}, for messages and JSON. */
public final class Records {
  private static final ClassValue<List<Method>> ACCESSORS =
      new ClassValue<>() {
        @Override
        protected List<Method> computeValue(Class<?> type) {
          List<Method> accessors =
              Stream.of(type.getRecordComponents()).map(RecordComponent::getAccessor).toList();
          accessors.forEach(accessor -> accessor.setAccessible(true));
          return accessors;
        }
      };

  private Records() {}

  /** A record becomes an object, an enum its name, and an instant a time in UTC, at any depth. */
  public static @Nullable Object plain(@Nullable Object value) {
    if (value instanceof Record record) {
      return fields(record);
    }
    if (value instanceof Map<?, ?> map) {
      Map<String, Object> object = new Fields();
      map.forEach((key, field) -> object.put(Values.text(plain(key)), plain(field)));
      return object;
    }
    if (value instanceof Collection<?> elements) {
      List<Object> array = new ArrayList<>();
      elements.forEach(element -> array.add(plain(element)));
      return array;
    }
    if (value instanceof Instant instant) {
      return instant.atOffset(ZoneOffset.UTC);
    }
    if (value instanceof Integer number) {
      return number.longValue();
    }
    return value instanceof Enum<?> constant ? constant.toString() : value;
  }

  /** The components of a record, by name. */
  public static Map<String, Object> fields(Record record) {
    return fields(record, Records::plain);
  }

  /** Like {@link #fields(Record)}, with another way of making values of them. */
  public static Map<String, Object> fields(Record record, UnaryOperator<@Nullable Object> toValue) {
    Map<String, Object> object = new Fields();
    for (Method accessor : accessors(record.getClass())) {
      object.put(accessor.getName(), toValue.apply(read(accessor, record)));
    }
    return object;
  }

  /** Those of a record's components, in order. They work for a record that is not public too. */
  public static List<Method> accessors(Class<?> type) {
    return ACCESSORS.get(type);
  }

  /** Calls one of the {@link #accessors}. */
  public static @Nullable Object read(Method accessor, Record record) {
    try {
      return accessor.invoke(record);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("Cannot read " + accessor, e);
    }
  }
}
