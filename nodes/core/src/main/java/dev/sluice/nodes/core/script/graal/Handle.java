package dev.sluice.nodes.core.script.graal;

import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.builtins.JSFunctionObject;
import com.oracle.truffle.js.runtime.objects.JSObject;
import dev.sluice.api.value.Copyable;
import dev.sluice.api.value.Values;
import org.jspecify.annotations.Nullable;

/** A JavaScript value that has no plain form, on its way to the next script. */
final class Handle implements Copyable {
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

  @Override
  public Object copy() {
    return new Handle(realm, new Cloner(realm).value(value), circular);
  }

  /** What other nodes write for it. */
  @Override
  public String toString() {
    if (circular) {
      return "[Circular]";
    }
    if (value instanceof JSFunctionObject) {
      return "[Function]";
    }
    return value instanceof JSObject object
        ? Values.text(realm.toJava(realm.visit(() -> written(object))))
        : value.toString();
  }

  private Object written(JSObject object) {
    Object toJson = JSObject.get(object, Strings.TO_JSON);
    Object json = JSRuntime.isCallable(toJson) ? realm.call(toJson, object) : object;
    return json == object ? JSRuntime.toString(object) : json;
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
