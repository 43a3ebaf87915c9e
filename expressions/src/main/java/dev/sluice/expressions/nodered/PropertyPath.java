package dev.sluice.expressions.nodered;

import dev.sluice.api.FlowException;
import dev.sluice.api.Message;
import dev.sluice.api.value.Fields;
import dev.sluice.api.value.Undefined;
import dev.sluice.api.value.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A property expression such as {@code payload.items[0]["unit price"]} or {@code
 * prices[msg.topic]}. What is missing is {@link Undefined#VALUE}, which differs from null.
 */
public final class PropertyPath {
  private static final String MESSAGE_PREFIX = "msg.";

  public static final PropertyPath PAYLOAD = of(Message.PAYLOAD);

  private final String source;
  private final Object[] keys;
  private final boolean hasNestedPaths;

  PropertyPath(String source, List<Object> keys) {
    this.source = source;
    // Parsed JSON has interned keys too, so that a look-up rarely compares characters.
    this.keys =
        keys.stream().map(key -> key instanceof String name ? name.intern() : key).toArray();
    hasNestedPaths = keys.stream().anyMatch(PropertyPath.class::isInstance);
  }

  /**
   * A path into a message, which may start with {@code msg.}.
   *
   * @throws OptionException if it is malformed
   */
  public static PropertyPath of(String source) {
    boolean prefixed = source.startsWith(MESSAGE_PREFIX);
    return ofObject(prefixed ? source.substring(MESSAGE_PREFIX.length()) : source);
  }

  /** A path into any value: {@code msg} is a name like any other. */
  public static PropertyPath ofObject(String source) {
    return new PropertyPath(source, PathParser.keys(source));
  }

  /** The path to one member, whatever characters its name has. */
  public static PropertyPath ofKey(String name) {
    return new PropertyPath(name, List.of(name));
  }

  public static PropertyPath fromOption(Object option) {
    return of(Values.text(option));
  }

  /** The value, or undefined if it or anything on the way to it is missing. */
  public @Nullable Object get(Message message) {
    return getIn(message.properties());
  }

  /** Like {@link #get}, in any value. Nested paths start at that value too. */
  public @Nullable Object getIn(@Nullable Object root) {
    Object value = root;
    for (Object key : keysFor(root)) {
      value = Members.get(value, key);
    }
    return value;
  }

  /** Like {@link #get}, but fails as JavaScript does where the value's owner is missing. */
  public @Nullable Object getStrictly(Message message) {
    Object value = get(message);
    if (value == Undefined.VALUE && !hasOwner(message)) {
      throw new FlowException(
          "Cannot read msg." + source + ": what should hold it is null or not set.");
    }
    return value;
  }

  /** Whether the path up to its last key leads to something other than null. */
  public boolean hasOwner(Message message) {
    Object owner = message.properties();
    Object[] path = keysFor(owner);
    for (int i = 0; i < path.length - 1; i++) {
      owner = Members.get(owner, path[i]);
    }
    return !JavaScript.isNullish(owner);
  }

  /** Whether another path leads to the same value, or into it. */
  public boolean encloses(PropertyPath other) {
    return keys.length <= other.keys.length
        && IntStream.range(0, keys.length)
            .allMatch(i -> keys[i].toString().equals(other.keys[i].toString()));
  }

  /**
   * Sets the value, and makes the objects and arrays on the way to it. Undefined deletes it.
   *
   * @return false if something on the way is no object, such as text or null
   */
  public boolean set(Message message, @Nullable Object value) {
    return setIn(message.properties(), value, value != Undefined.VALUE);
  }

  /** Removes a property, or an element from its array. False if there is no way to it. */
  public boolean delete(Message message) {
    return set(message, Undefined.VALUE);
  }

  /** Like {@link #set}, in any value. */
  public boolean setIn(@Nullable Object root, @Nullable Object value, boolean createMissing) {
    Object[] path = keysFor(root);
    int last = path.length - 1;
    Object owner = root;
    for (int i = 0; i < last; i++) {
      Object member = Members.get(owner, path[i]);
      if (member == Undefined.VALUE && createMissing) {
        member = path[i + 1] instanceof String ? new Fields() : new ArrayList<>();
        if (!Members.set(owner, path[i], member)) {
          return false;
        }
        // A script's array keeps a form of its own.
        member = Members.get(owner, path[i]);
      } else if (!(member instanceof Map || member instanceof List || member instanceof byte[])) {
        return false;
      }
      owner = member;
    }
    if (value == Undefined.VALUE) {
      Members.remove(owner, path[last]);
      return true;
    }
    return Members.set(owner, path[last], value);
  }

  /** The same path, with the values that its nested paths have in a message. */
  public PropertyPath resolve(Message message) {
    return hasNestedPaths ? new PropertyPath(source, List.of(keysFor(message.properties()))) : this;
  }

  private Object[] keysFor(@Nullable Object root) {
    if (!hasNestedPaths) {
      return keys;
    }
    Object[] resolved = keys.clone();
    for (int i = 0; i < keys.length; i++) {
      if (keys[i] instanceof PropertyPath nested) {
        resolved[i] = asKey(nested.getIn(root), nested);
      }
    }
    return resolved;
  }

  private Object asKey(@Nullable Object value, PropertyPath nested) {
    if (value == Undefined.VALUE) {
      throw new UnsetReference(source, nested.source);
    }
    String name = JavaScript.toText(value);
    return value instanceof Number && PathParser.isIndex(name) ? Integer.valueOf(name) : name;
  }

  /** Its keys in order: a {@code String}, an {@code Integer} or a nested path. */
  public List<Object> keys() {
    return List.of(keys);
  }

  /** The name of the outermost property. */
  public String firstKey() {
    return keys[0].toString();
  }

  /** Whether it is just {@code payload}. */
  public boolean isPayload() {
    return keys.length == 1 && keys[0].equals(Message.PAYLOAD);
  }

  /** Whether it leads to the payload or into it, or a nested path does. */
  public boolean readsPayload() {
    return keys[0].equals(Message.PAYLOAD) || hasKeyFromPayload();
  }

  /** Whether even setting or moving the value needs to see what is in the payload. */
  public boolean entersPayload() {
    return readsPayload() && !isPayload();
  }

  boolean hasKeyFromPayload() {
    return Arrays.stream(keys)
        .anyMatch(key -> key instanceof PropertyPath nested && nested.readsPayload());
  }

  /** As it was written, without {@code msg.}. */
  @Override
  public String toString() {
    return source;
  }
}
