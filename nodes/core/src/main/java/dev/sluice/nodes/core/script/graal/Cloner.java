package dev.sluice.nodes.core.script.graal;

import com.oracle.truffle.api.strings.TruffleString;
import com.oracle.truffle.js.runtime.JSContext;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.builtins.JSArrayObject;
import com.oracle.truffle.js.runtime.builtins.JSDate;
import com.oracle.truffle.js.runtime.builtins.JSDateObject;
import com.oracle.truffle.js.runtime.builtins.JSDictionary;
import com.oracle.truffle.js.runtime.builtins.JSMap;
import com.oracle.truffle.js.runtime.builtins.JSMapObject;
import com.oracle.truffle.js.runtime.builtins.JSOrdinary;
import com.oracle.truffle.js.runtime.builtins.JSSet;
import com.oracle.truffle.js.runtime.builtins.JSSetObject;
import com.oracle.truffle.js.runtime.builtins.JSTypedArrayObject;
import com.oracle.truffle.js.runtime.objects.JSDynamicObject;
import com.oracle.truffle.js.runtime.objects.JSObject;
import com.oracle.truffle.js.runtime.objects.JSOrdinaryObject;
import com.oracle.truffle.js.runtime.util.JSHashMap;
import dev.sluice.api.Message;
import dev.sluice.api.value.Values;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Makes one deep copy, which keeps prototypes, circles and exact values. What cannot be copied,
 * such as a function or an instance with private fields, is shared.
 */
final class Cloner {
  private final Realm realm;
  private final JSRealm graal;
  private final JSContext language;
  private final IdentityHashMap<Object, JSObject> copies = new IdentityHashMap<>(4);
  private @Nullable Object message;

  Cloner(Realm realm) {
    this.realm = realm;
    this.graal = realm.graal();
    this.language = graal.getContext();
  }

  Object message(Object original) {
    message = original;
    return value(original);
  }

  Object value(Object value) {
    if (!(value instanceof JSObject object)) {
      return value;
    }
    JSObject known = copies.get(object);
    if (known != null) {
      return known;
    }
    if (object instanceof JSOrdinaryObject) {
      return hasHiddenState(object) ? object : object(object);
    }
    if (object instanceof JSArrayObject array) {
      return array(array);
    }
    if (object instanceof JSDateObject date) {
      return JSDate.create(language, graal, date.getTimeMillis());
    }
    if (object instanceof JSTypedArrayObject array) {
      byte[] bytes = Outbound.bytes(array).clone();
      return realm
          .inbound()
          .typedArray(bytes, array.getArrayType().getFactory(), JSObject.getPrototype(array));
    }
    if (object instanceof JSMapObject map) {
      JSMapObject copy = noted(map, JSMap.create(language, graal));
      fill(JSMap.getInternalMap(map), JSMap.getInternalMap(copy));
      return copy;
    }
    if (object instanceof JSSetObject set) {
      JSSetObject copy = noted(set, JSSet.create(language, graal));
      fill(JSSet.getInternalSet(set), JSSet.getInternalSet(copy));
      return copy;
    }
    return object;
  }

  private boolean hasHiddenState(JSObject object) {
    if (JSObject.getPrototype(object) == graal.getObjectPrototype()) {
      return object.getShape().hasProperty(Inbound.OPAQUE);
    }
    return object.getShape().getPropertyListInternal(true).stream()
        .anyMatch(
            property ->
                (!JSRuntime.isPropertyKey(property.getKey())
                        && property.getKey() != JSObject.HIDDEN_PROTO)
                    || JSRuntime.isPrivateSymbol(property.getKey()));
  }

  private <T extends JSObject> T noted(JSObject original, T copy) {
    copies.put(original, copy);
    return copy;
  }

  private JSObject object(JSObject object) {
    JSObject copy = noted(object, emptyLike(object));
    for (TruffleString key : JSObject.enumerableOwnNames(object)) {
      boolean shared = object == message && Message.isShared(Keys.name(key));
      Object stored =
          Objects.requireNonNullElse(ObjectView.stored(realm, object, key), Realm.UNDEFINED);
      Object untouched = stored instanceof Slot slot ? slot.untouched() : null;
      if (untouched != null) {
        realm.inbound().put(copy, Keys.name(key), shared ? untouched : Values.copy(untouched));
      } else {
        Object member = stored instanceof Slot slot ? slot.get(object) : stored;
        JSRuntime.createDataProperty(copy, key, shared ? member : value(member));
        if (!(stored instanceof Slot) || realm.inbound().tags().isForeign(object, key)) {
          realm.inbound().tags().copy(object, copy, key);
        }
      }
    }
    Originals.copy(object, copy);
    return copy;
  }

  private JSObject emptyLike(JSObject object) {
    JSDynamicObject prototype = JSObject.getPrototype(object);
    if (prototype != graal.getObjectPrototype()) {
      return JSOrdinary.createWithPrototype(prototype, language);
    }
    return JSDictionary.isJSDictionaryObject(object)
        ? JSDictionary.create(language, graal)
        : JSOrdinary.create(language, graal);
  }

  private JSObject array(JSArrayObject array) {
    Object[] elements = new Object[ArrayView.length(array)];
    // The copy must exist before its elements do, as one of them may lead back to it.
    JSObject copy = noted(array, realm.inbound().arrayOf(elements));
    Arrays.setAll(elements, index -> value(ArrayView.element(realm, array, index)));
    Originals.copy(array, copy);
    return copy;
  }

  private void fill(JSHashMap from, JSHashMap to) {
    for (JSHashMap.Cursor entries = from.getEntries(); entries.advance(); ) {
      to.put(entries.getKey(), value(entries.getValue()));
    }
  }
}
