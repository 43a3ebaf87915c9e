package dev.sluice.nodes.core.sequence;

import dev.sluice.api.Message;
import dev.sluice.api.value.Fields;
import dev.sluice.api.value.Values;
import dev.sluice.expressions.nodered.JavaScript;
import dev.sluice.expressions.nodered.JsNumbers;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A message's {@code parts}: its place in a sequence. Changes go to the message. */
record Parts(Map<String, Object> fields) {
  static final String NAME = "parts";
  static final String ID = "id";
  static final String TYPE = "type";
  static final String INDEX = "index";
  static final String COUNT = "count";
  static final String KEY = "key";
  static final String LENGTH = "len";
  static final String SEPARATOR = "ch";
  static final String PROPERTY = "property";

  static @Nullable Parts of(Message message) {
    return message.get(NAME) instanceof Map<?, ?> fields ? new Parts(Values.object(fields)) : null;
  }

  /** The message's own, which are made if it has none. */
  static Parts in(Message message) {
    Parts known = of(message);
    Parts parts = known == null ? new Parts(new Fields()) : known;
    message.set(NAME, parts.fields());
    return parts;
  }

  /** Starts a sequence inside the one that the message may be part of. */
  static Parts push(Message message) {
    Parts parts = new Parts(new Fields());
    if (message.properties().containsKey(NAME)) {
      parts.set(NAME, message.get(NAME));
    }
    message.set(NAME, parts.fields());
    return parts.set(ID, Message.newId());
  }

  /** Returns the message to the sequence around its own, if there is one. */
  static void pop(Message message) {
    Parts parts = of(message);
    if (parts != null && parts.has(NAME)) {
      message.set(NAME, parts.get(NAME));
    } else {
      message.properties().remove(NAME);
    }
  }

  boolean has(String name) {
    return fields.containsKey(name);
  }

  @Nullable Object get(String name) {
    return fields.get(name);
  }

  Parts set(String name, @Nullable Object value) {
    fields.put(name, value);
    return this;
  }

  String id() {
    return JavaScript.toText(get(ID));
  }

  /** Negative if there is none. */
  long index() {
    return whole(INDEX, -1);
  }

  /** Zero if this part does not know it. */
  long count() {
    return whole(COUNT, 0);
  }

  long length() {
    return whole(LENGTH, 1);
  }

  private long whole(String name, long missing) {
    Object value = get(name);
    if (value instanceof Long number) {
      return number;
    }
    return value == null || JsNumbers.isNaN(value) ? missing : (long) JsNumbers.toDouble(value);
  }
}
