package dev.sluice.nodes.core.script.graal;

import com.oracle.truffle.api.strings.TruffleString;
import com.oracle.truffle.js.runtime.BigInt;
import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.array.TypedArrayFactory;
import com.oracle.truffle.js.runtime.builtins.JSArrayBuffer;
import com.oracle.truffle.js.runtime.builtins.JSArrayObject;
import com.oracle.truffle.js.runtime.builtins.JSDateObject;
import com.oracle.truffle.js.runtime.builtins.JSErrorObject;
import com.oracle.truffle.js.runtime.builtins.JSProxyObject;
import com.oracle.truffle.js.runtime.builtins.JSTypedArrayObject;
import com.oracle.truffle.js.runtime.objects.JSDynamicObject;
import com.oracle.truffle.js.runtime.objects.JSObject;
import com.oracle.truffle.js.runtime.objects.JSObjectUtil;
import com.oracle.truffle.js.runtime.objects.JSOrdinaryObject;
import com.oracle.truffle.js.runtime.objects.Null;
import dev.sluice.api.value.Undefined;
import dev.sluice.expressions.nodered.JsNumbers;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Makes Java values of JavaScript's. Objects and arrays become views, so nothing is walked. */
final class Outbound {
  private final Realm realm;
  private final ZoneId zone;

  /** The objects and arrays through which a value was reached. */
  record Trail(JSObject container, @Nullable Trail outer) {
    static boolean contains(@Nullable Trail trail, JSObject object) {
      for (Trail at = trail; at != null; at = at.outer()) {
        if (at.container() == object) {
          return true;
        }
      }
      return false;
    }
  }

  Outbound(Realm realm, ZoneId zone) {
    this.realm = realm;
    this.zone = zone;
  }

  @Nullable Object value(Object value, @Nullable Trail trail) {
    if (value instanceof Integer number) {
      return (long) number;
    }
    if (value instanceof TruffleString text) {
      return Strings.toJavaString(text);
    }
    if (value instanceof JSObject object) {
      // Java's walks over values would never end in an object that contains itself.
      return Trail.contains(trail, object) ? Handle.circular(realm, object) : object(object, trail);
    }
    if (value instanceof Boolean) {
      return value;
    }
    if (value instanceof Number number) {
      return JsNumbers.normalize(number.doubleValue());
    }
    if (value instanceof BigInt whole) {
      return new ScriptInteger(whole);
    }
    if (value == Null.instance) {
      return null;
    }
    return value == Realm.UNDEFINED ? Undefined.VALUE : Handle.of(realm, value);
  }

  private Object object(JSObject object, @Nullable Trail trail) {
    if (object instanceof JSOrdinaryObject) {
      return ordinary(object, trail);
    }
    if (object instanceof JSArrayObject array) {
      return new ArrayView(realm, array, trail);
    }
    if (object instanceof JSTypedArrayObject bytes
        && bytes.getArrayType().getFactory() == TypedArrayFactory.Uint8Array) {
      return bytes(bytes);
    }
    if (object instanceof JSDateObject date && !Double.isNaN(date.getTimeMillis())) {
      return OffsetDateTime.ofInstant(Instant.ofEpochMilli((long) date.getTimeMillis()), zone);
    }
    if (object instanceof JSErrorObject) {
      return new InstanceView(realm, object, trail);
    }
    if (object instanceof JSProxyObject && !JSRuntime.isCallable(object)) {
      return object((JSObject) realm.visit(() -> withoutProxy(object)), new Trail(object, trail));
    }
    return Handle.of(realm, object);
  }

  private Object ordinary(JSObject object, @Nullable Trail trail) {
    Object opaque = JSObjectUtil.getHiddenProperty(object, Inbound.OPAQUE);
    if (opaque != null) {
      return opaque;
    }
    JSDynamicObject prototype = JSObject.getPrototype(object);
    boolean isPlain = prototype == realm.graal().getObjectPrototype() || prototype == Null.instance;
    if (isPlain && !object.getShape().hasProperty(Strings.TO_JSON)) {
      return new ObjectView(realm, object, trail);
    }
    // The fields of a URL or a library's date say less than what it writes itself as.
    boolean isText = defines(object, Strings.TO_JSON) && defines(object, Strings.TO_STRING);
    return isText ? Handle.of(realm, object) : new InstanceView(realm, object, trail);
  }

  /** Whether an object or its class has a property. Finding out runs no JavaScript. */
  boolean defines(JSObject object, TruffleString key) {
    JSDynamicObject owner = object;
    while (owner instanceof JSOrdinaryObject && owner != realm.graal().getObjectPrototype()) {
      if (owner.getShape().hasProperty(key)) {
        return true;
      }
      owner = JSObject.getPrototype(owner);
    }
    return false;
  }

  private Object withoutProxy(JSObject proxy) {
    if (JSRuntime.isArray(proxy)) {
      Object[] elements = new Object[JSRuntime.toInt32(realm.member(proxy, "length"))];
      Arrays.setAll(elements, index -> JSObject.get(proxy, index));
      return realm.inbound().arrayOf(elements);
    }
    Map<String, Object> properties = new LinkedHashMap<>();
    JSObject.enumerableOwnNames(proxy)
        .forEach(key -> properties.put(Keys.name(key), JSObject.get(proxy, key)));
    return realm.toScript(properties);
  }

  /** The array's own memory, unless it is a slice. */
  static byte[] bytes(JSTypedArrayObject array) {
    if (!JSArrayBuffer.isJSHeapArrayBuffer(array.getArrayBuffer())
        || array.getArrayBuffer().isDetached()) {
      return new byte[0];
    }
    byte[] all = JSArrayBuffer.getByteArray(array.getArrayBuffer());
    int from = array.getByteOffset();
    int length = array.getByteLength();
    return length == all.length ? all : Arrays.copyOfRange(all, from, from + length);
  }
}
