package dev.sluice.expressions.nodered;

import dev.sluice.api.Message;
import dev.sluice.api.context.Context;
import dev.sluice.api.context.ContextLevel;
import dev.sluice.api.node.NodeContext;
import dev.sluice.api.value.Undefined;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A path into a context: {@code counts.today}, {@code #:(file)::counts[msg.topic]} or, in a
 * subflow, {@code $parent.counts}.
 */
public record ContextPath(ContextLevel level, @Nullable String store, PropertyPath path) {
  private static final Pattern WITH_STORE = Pattern.compile("#:\\((\\S+?)\\)::(.*)");
  private static final String PARENT = "$parent.";

  /**
   * Compiles a key.
   *
   * @param store if not null, it wins over one that the key names
   * @throws OptionException if the key is malformed
   */
  public static ContextPath of(ContextLevel level, String key, @Nullable String store) {
    Matcher parts = WITH_STORE.matcher(key);
    if (parts.matches()) {
      return of(level, parts.group(2), store == null ? parts.group(1) : store);
    }
    if (level == ContextLevel.FLOW && key.startsWith(PARENT)) {
      return of(ContextLevel.PARENT_FLOW, key.substring(PARENT.length()), store);
    }
    return new ContextPath(level, store, PropertyPath.ofObject(key));
  }

  /** The same path, with the values that its nested paths have in a message. */
  public ContextPath resolve(Message message) {
    PropertyPath resolved = path.resolve(message);
    return resolved.equals(path) ? this : new ContextPath(level, store, resolved);
  }

  /** The stored value itself, not a copy, or undefined. */
  public @Nullable Object get(NodeContext node) {
    return path.getIn(outermost(node.context(level, store)));
  }

  /** Like {@link PropertyPath#set}: undefined deletes. */
  public boolean set(NodeContext node, @Nullable Object value) {
    Context context = node.context(level, store);
    Map<String, Object> root = outermost(context);
    if (!path.setIn(root, value, value != Undefined.VALUE)) {
      return false;
    }
    String key = path.firstKey();
    if (root.containsKey(key)) {
      context.set(key, root.get(key));
    } else {
      context.remove(key);
    }
    return true;
  }

  /** An object with the one entry of the context that the path starts at. */
  private Map<String, Object> outermost(Context context) {
    String key = path.firstKey();
    Map<String, Object> root = new HashMap<>(2);
    Object value = context.get(key);
    if (value != null || context.has(key)) {
      root.put(key, value);
    }
    return root;
  }
}
