package dev.sluice.engine.history;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.sluice.api.value.Json;
import dev.sluice.api.value.Records;
import dev.sluice.api.value.Values;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Spells the history's records for storage: as JSON arrays of their components, with times as
 * milliseconds and fractions as thousandths. A new component goes last, and is null or zero in the
 * records from before.
 */
final class RecordJson {
  private static final double THOUSAND = 1000;

  private RecordJson() {}

  static void write(Record record, JsonGenerator out) throws IOException {
    out.writeStartArray();
    for (Method accessor : Records.accessors(record.getClass())) {
      Object value = Records.read(accessor, record);
      if (accessor.getReturnType() == Object.class) {
        Json.write(value, out);
      } else {
        writeValue(value, out);
      }
    }
    out.writeEndArray();
  }

  private static void writeValue(@Nullable Object value, JsonGenerator out) throws IOException {
    if (value instanceof Record record) {
      write(record, out);
    } else if (value instanceof Instant instant) {
      out.writeNumber(instant.toEpochMilli());
    } else if (value instanceof Double number) {
      out.writeNumber(Math.round(number * THOUSAND));
    } else if (value instanceof Enum<?> constant) {
      out.writeString(constant.name());
    } else if (value instanceof List<?> elements) {
      out.writeStartArray();
      for (Object element : elements) {
        writeValue(element, out);
      }
      out.writeEndArray();
    } else {
      Json.write(value, out);
    }
  }

  static <R extends Record> R read(String json, Class<R> type) {
    return type.cast(record(Objects.requireNonNull((List<?>) Json.parse(json)), type));
  }

  private static Object record(List<?> fields, Class<?> type) {
    List<Method> accessors = Records.accessors(type);
    Class<?>[] types = new Class<?>[accessors.size()];
    @Nullable Object[] values = new Object[accessors.size()];
    for (int i = 0; i < types.length; i++) {
      Method accessor = accessors.get(i);
      types[i] = accessor.getReturnType();
      values[i] = value(i < fields.size() ? fields.get(i) : null, accessor.getGenericReturnType());
    }
    try {
      Constructor<?> constructor = type.getDeclaredConstructor(types);
      constructor.setAccessible(true);
      return constructor.newInstance(values);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("Cannot make " + type, e);
    }
  }

  private static @Nullable Object value(@Nullable Object stored, Type type) {
    if (type == long.class) {
      return stored == null ? 0L : stored;
    }
    if (type == double.class) {
      return stored == null ? 0.0 : (Long) stored / THOUSAND;
    }
    if (type == boolean.class) {
      return Boolean.TRUE.equals(stored);
    }
    if (type instanceof ParameterizedType generic && generic.getRawType() == List.class) {
      Type element = generic.getActualTypeArguments()[0];
      return Values.elements(stored).stream().map(each -> value(each, element)).toList();
    }
    return stored != null && type instanceof Class<?> plain ? instance(stored, plain) : stored;
  }

  private static Object instance(Object stored, Class<?> type) {
    if (type == Instant.class) {
      return Instant.ofEpochMilli((Long) stored);
    }
    if (type.isEnum()) {
      return Arrays.stream(type.getEnumConstants())
          .filter(constant -> ((Enum<?>) constant).name().equals(stored))
          .findFirst()
          .orElseThrow();
    }
    return type.isRecord() ? record((List<?>) stored, type) : stored;
  }
}
