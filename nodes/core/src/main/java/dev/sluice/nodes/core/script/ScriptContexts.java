package dev.sluice.nodes.core.script;

import dev.sluice.api.Memo;
import dev.sluice.api.context.Context;
import dev.sluice.api.context.ContextLevel;
import dev.sluice.api.node.NodeContext;
import dev.sluice.api.value.Copyable;
import dev.sluice.expressions.nodered.ContextPath;
import dev.sluice.nodes.core.script.graal.Realm;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What a node's scripts know as {@code context}, {@code flow} and {@code global}. */
final class ScriptContexts {
  private static final int REMEMBERED_KEYS = 256;

  private final NodeContext node;
  private final FileScripts scripts;
  private final Memo<Key, ContextPath> paths = new Memo<>(REMEMBERED_KEYS);

  record Key(ContextLevel level, String text, @Nullable String store) {}

  ScriptContexts(NodeContext node, FileScripts scripts) {
    this.node = node;
    this.scripts = scripts;
  }

  Object get(Key key) {
    ContextPath path = compile(key);
    Object value = outermost(node.context(path.level(), path.store()), path.path().firstKey());
    List<Object> members = path.path().keys();
    for (int i = 1; i < members.size(); i++) {
      value = scripts.realm().member(value, members.get(i).toString());
    }
    return value;
  }

  /**
   * The script's object takes the stored one's place, so that changes in it are changes in the
   * store.
   */
  private Object outermost(Context context, String key) {
    Realm realm = scripts.realm();
    Object stored = context.get(key);
    if (stored == null && !context.has(key)) {
      return Realm.UNDEFINED;
    }
    Object value = realm.toScript(stored);
    boolean isPlain =
        (stored instanceof Map || stored instanceof List) && !(stored instanceof Copyable);
    if (stored != null && (isPlain ? !realm.owns(stored) : Realm.isOrphan(stored))) {
      context.swap(key, stored, Objects.requireNonNull(realm.toJava(value)));
    }
    return value;
  }

  void set(Key key, @Nullable Object value) {
    compile(key).set(node, value);
  }

  List<String> keys(ContextLevel level, @Nullable String store) {
    awaitTurn(level);
    return node.context(level, store).keys();
  }

  private ContextPath compile(Key key) {
    awaitTurn(key.level());
    return paths.get(key, unused -> ContextPath.of(key.level(), key.text(), key.store()));
  }

  private void awaitTurn(ContextLevel level) {
    if (level == ContextLevel.GLOBAL) {
      scripts.takeGlobalTurn();
    }
  }
}
