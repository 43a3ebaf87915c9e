package dev.sluice.nodes.core.script.graal;

import com.oracle.truffle.js.runtime.JSContext;
import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.builtins.JSFunctionObject;
import com.oracle.truffle.js.runtime.builtins.JSMap;
import com.oracle.truffle.js.runtime.builtins.JSMapObject;
import com.oracle.truffle.js.runtime.builtins.JSSet;
import com.oracle.truffle.js.runtime.builtins.JSSetObject;
import com.oracle.truffle.js.runtime.objects.JSObject;
import com.oracle.truffle.js.runtime.util.JSHashMap;
import dev.sluice.api.value.Copyable;
import dev.sluice.api.value.JsonForm;
import dev.sluice.api.value.Values;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A JavaScript value that has no plain form, on its way to the next script. */
final class Handle implements Copyable, JsonForm {
  private final Realm realm;
  private final Object value;
  private final boolean circular;

  private Handle(Realm realm, Object value, boolean circular) {
    this.realm = realm;
    this.value = value;
    this.circular = circular;
  }

  static Handle of(Realm realm, Object value) {
    return new Handle(realm, value, false);
  }

  /** An object that was reached from inside itself. */
  static Handle circular(Realm realm, Object value) {
    return new Handle(realm, value, true);
  }

  /** The value itself, or null in another realm. */
  @Nullable Object in(Realm other) {
    return other == realm ? value : null;
  }

  /** Whether it is a Map or Set that has outlasted its realm, as in the context. */
  boolean isOrphan() {
    return realm.isClosed() && (value instanceof JSMapObject || value instanceof JSSetObject);
  }

  /** A copy of an {@linkplain #isOrphan orphan} in another realm. */
  Object adoptedBy(Realm heir) {
    UnaryOperator<Object> adopt =
        member -> member instanceof JSObject ? heir.toScript(realm.toJava(member)) : member;
    JSContext language = heir.graal().getContext();
    if (value instanceof JSMapObject map) {
      JSMapObject copy = JSMap.create(language, heir.graal());
      fill(JSMap.getInternalMap(map), JSMap.getInternalMap(copy), adopt);
      return copy;
    }
    JSSetObject copy = JSSet.create(language, heir.graal());
    fill(JSSet.getInternalSet((JSSetObject) value), JSSet.getInternalSet(copy), adopt);
    return copy;
  }

  private static void fill(JSHashMap from, JSHashMap to, UnaryOperator<Object> adopt) {
    for (JSHashMap.Cursor entries = from.getEntries(); entries.advance(); ) {
      to.put(adopt.apply(entries.getKey()), adopt.apply(entries.getValue()));
    }
  }

  @Override
  public Object copy() {
    return new Handle(realm, new Cloner(realm).value(value), circular);
  }

  @Override
  public @Nullable Object json() {
    return circular ? toString() : realm.json(value);
  }

  /** What other nodes write for it as text. */
  @Override
  public String toString() {
    if (circular) {
      return "[Circular]";
    }
    if (value instanceof JSFunctionObject) {
      return "[Function]";
    }
    if (!(value instanceof JSObject object)) {
      return value.toString();
    }
    return realm.outbound().defines(object, Strings.TO_JSON)
        ? Values.text(json())
        : realm.visit(() -> JSRuntime.toJavaString(object));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Handle handle && handle.value == value;
  }

  @Override
  public int hashCode() {
    return System.identityHashCode(value);
  }
}
