package dev.sluice.nodes.core.sequence;

import dev.sluice.api.FlowException;
import dev.sluice.api.Message;
import dev.sluice.api.value.Fields;
import dev.sluice.api.value.Undefined;
import dev.sluice.api.value.Values;
import dev.sluice.expressions.nodered.JavaScript;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The value that a join is putting together. */
final class Assembly {
  static final String NOT_MERGED = "Cannot merge non-object types";

  private final Join.Build build;
  private final Separator separator;
  private final boolean flattens;
  private final Map<String, Object> entries = new Fields();
  private final List<Object> elements = new ArrayList<>();
  private final BitSet filled = new BitSet();
  private int distinct;

  /** With {@code flattens}, each part of an array is an array of several elements. */
  Assembly(Join.Build build, Separator separator, boolean flattens) {
    this.build = build;
    this.separator = separator;
    this.flattens = flattens;
  }

  Join.Build build() {
    return build;
  }

  /** How many keys or places have a value. */
  int count() {
    return entries.size() + distinct;
  }

  void put(String key, @Nullable Object value) {
    entries.put(key, value);
  }

  /** False if the value is no object. */
  boolean merge(@Nullable Object value) {
    if (value instanceof Map<?, ?> object) {
      entries.putAll(Values.object(object));
      entries.remove(Message.ID);
    }
    return value == null || value instanceof Map;
  }

  void append(@Nullable Object value) {
    if (value != Undefined.VALUE) {
      set(elements.size(), value);
    }
  }

  void set(long index, @Nullable Object value) {
    if (index >= Backlog.MAX_MESSAGES) {
      throw new FlowException(
          "A join takes at most "
              + Backlog.number(Backlog.MAX_MESSAGES)
              + " parts, and this one has the index "
              + Backlog.number(index)
              + ". Put a batch node before it.");
    }
    Object element = build == Join.Build.BUFFER ? bytes(value) : value;
    int position = (int) index;
    while (elements.size() <= position) {
      elements.add(Undefined.VALUE);
    }
    elements.set(position, element);
    if (!filled.get(position)) {
      filled.set(position);
      distinct++;
    }
  }

  private static Object bytes(@Nullable Object value) {
    if (value instanceof byte[] || value instanceof String || value instanceof List) {
      return JavaScript.toBytes(value);
    }
    if (value == Undefined.VALUE) {
      return value;
    }
    throw new FlowException("Cannot join " + JavaScript.typeOf(value) + " to buffer");
  }

  /** An array or object is the assembly's own, and no copy. */
  Object value() {
    return switch (build) {
      case OBJECT, MERGED -> entries;
      case ARRAY -> flattens ? flattened() : elements;
      case STRING -> JavaScript.join(elements, separator.text());
      case BUFFER -> concatenated();
    };
  }

  private List<Object> flattened() {
    List<Object> flat = new ArrayList<>();
    filled.stream()
        .mapToObj(elements::get)
        .forEach(
            part ->
                flat.addAll(part instanceof List<?> array ? array : Collections.singleton(part)));
    return flat;
  }

  private byte[] concatenated() {
    byte[] between = separator.bytes();
    ByteArrayOutputStream joined = new ByteArrayOutputStream();
    for (int i = 0; i < elements.size(); i++) {
      if (i > 0) {
        joined.writeBytes(between);
      }
      if (elements.get(i) instanceof byte[] bytes) {
        joined.writeBytes(bytes);
      }
    }
    return joined.toByteArray();
  }
}
