package dev.sluice.nodes.core.script.graal;

import com.oracle.truffle.api.object.DynamicObjectLibrary;
import com.oracle.truffle.api.object.HiddenKey;
import com.oracle.truffle.api.strings.TruffleString;
import com.oracle.truffle.js.runtime.JSConfig;
import com.oracle.truffle.js.runtime.JSContext;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.array.TypedArray;
import com.oracle.truffle.js.runtime.array.TypedArrayFactory;
import com.oracle.truffle.js.runtime.builtins.JSArray;
import com.oracle.truffle.js.runtime.builtins.JSArrayBuffer;
import com.oracle.truffle.js.runtime.builtins.JSArrayBufferView;
import com.oracle.truffle.js.runtime.builtins.JSDate;
import com.oracle.truffle.js.runtime.builtins.JSDictionary;
import com.oracle.truffle.js.runtime.builtins.JSOrdinary;
import com.oracle.truffle.js.runtime.objects.JSAttributes;
import com.oracle.truffle.js.runtime.objects.JSDynamicObject;
import com.oracle.truffle.js.runtime.objects.JSObject;
import com.oracle.truffle.js.runtime.objects.JSObjectUtil;
import com.oracle.truffle.js.runtime.objects.JSProperty;
import com.oracle.truffle.js.runtime.objects.Null;
import dev.sluice.api.http.RequestFields;
import dev.sluice.api.rows.Rows;
import dev.sluice.api.value.Undefined;
import dev.sluice.api.value.Values;
import java.math.BigDecimal;
import java.time.OffsetDateTime;
import java.time.temporal.Temporal;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Makes JavaScript values of Java's. An object is made one level deep: what lies below waits in a
 * {@link Slot} until a script asks for it. It runs no JavaScript, so any thread may use it.
 */
final class Inbound {
  /** Holds a Java object that scripts can only pass along. */
  static final HiddenKey OPAQUE = new HiddenKey("opaque");

  private static final long MAX_SAFE_INTEGER = (1L << 53) - 1;

  /** Any decimal of this many digits survives being a double. */
  private static final int SAFE_DIGITS = 15;

  private static final DynamicObjectLibrary PROPERTIES = DynamicObjectLibrary.getUncached();

  private final Realm owner;
  private final JSRealm realm;
  private final JSContext language;
  private final Tags tags;
  private JSDynamicObject bufferPrototype;
  private @Nullable Object headerMethod;

  Inbound(Realm owner, JSRealm realm) {
    this.owner = owner;
    this.realm = realm;
    this.tags = new Tags(owner);
    this.language = realm.getContext();
    this.bufferPrototype = realm.getArrayBufferViewPrototype(TypedArrayFactory.Uint8Array);
  }

  Tags tags() {
    return tags;
  }

  void setBufferPrototype(JSDynamicObject prototype) {
    bufferPrototype = prototype;
  }

  Object value(@Nullable Object value) {
    Object direct = direct(value);
    return direct != null ? direct : convert(Objects.requireNonNull(value));
  }

  /** The JavaScript value, if it costs nothing to make and comes back as it was. Otherwise null. */
  private @Nullable Object direct(@Nullable Object value) {
    if (value instanceof String text) {
      return Strings.fromJavaString(text);
    }
    if (value instanceof Long number) {
      return wholeNumber(number);
    }
    if (value == null) {
      return Null.instance;
    }
    if (value instanceof ObjectView view) {
      return view.in(owner);
    }
    if (value instanceof ArrayView view) {
      return view.in(owner);
    }
    if (value instanceof Handle handle) {
      return handle.in(owner);
    }
    if (value == Undefined.VALUE) {
      return Realm.UNDEFINED;
    }
    return value instanceof Boolean || value instanceof Integer || value instanceof JSDynamicObject
        ? value
        : null;
  }

  private static @Nullable Object wholeNumber(long number) {
    if (number == (int) number) {
      return (int) number;
    }
    return -MAX_SAFE_INTEGER <= number && number <= MAX_SAFE_INTEGER
        ? Double.valueOf((double) number)
        : null;
  }

  private Object convert(Object value) {
    if (value instanceof RequestFields request) {
      return request(request);
    }
    if (value instanceof Map<?, ?> properties) {
      return object(Values.object(properties));
    }
    if (value instanceof List<?> elements) {
      return array(elements);
    }
    if (value instanceof Handle handle && handle.isOrphan()) {
      return handle.adoptedBy(owner);
    }
    if (value instanceof ScriptInteger whole) {
      return whole.toScript();
    }
    if (value instanceof BigDecimal decimal) {
      return fitsDouble(decimal)
          ? JSRuntime.doubleToNarrowestNumber(decimal.doubleValue())
          : text(decimal);
    }
    if (value instanceof Double number) {
      return number;
    }
    if (value instanceof byte[] bytes) {
      return typedArray(bytes, TypedArrayFactory.Uint8Array, bufferPrototype);
    }
    if (value instanceof OffsetDateTime moment) {
      return JSDate.create(language, realm, (double) moment.toInstant().toEpochMilli());
    }
    if (value instanceof Long || value instanceof Temporal) {
      return text(value);
    }
    if (value instanceof Rows rows) {
      return array(rows.toList());
    }
    if (JSRuntime.isJSPrimitive(value)) {
      return value;
    }
    JSObject opaque = JSOrdinary.create(language, realm);
    JSObjectUtil.putHiddenProperty(opaque, OPAQUE, value);
    return opaque;
  }

  private static boolean fitsDouble(BigDecimal decimal) {
    double number = decimal.doubleValue();
    if (Math.abs(number) > MAX_SAFE_INTEGER && decimal.scale() >= 0) {
      return false;
    }
    if (decimal.precision() <= SAFE_DIGITS && Math.abs(decimal.scale()) <= SAFE_DIGITS) {
      return true;
    }
    return Double.isFinite(number) && Values.decimal(number).compareTo(decimal) == 0;
  }

  private static TruffleString text(Object value) {
    return Strings.fromJavaString(Values.text(value));
  }

  private JSObject object(Map<String, Object> properties) {
    JSObject object =
        properties.size() > JSConfig.DictionaryObjectThreshold
            ? JSDictionary.create(language, realm)
            : JSOrdinary.create(language, realm);
    properties.forEach((name, value) -> put(object, name, value));
    return object;
  }

  private JSObject request(RequestFields fields) {
    if (headerMethod == null) {
      headerMethod = owner.function("get", this::headerOfRequest);
    }
    JSObject request = object(fields);
    for (String name : List.of("get", "header")) {
      PROPERTIES.putWithFlags(
          request, Keys.of(name), headerMethod, JSAttributes.getDefaultNotEnumerable());
    }
    return request;
  }

  private Object headerOfRequest(Arguments arguments) {
    Object headers = owner.member(arguments.self(), "headers");
    return owner.member(headers, arguments.text(0).toLowerCase(Locale.ROOT));
  }

  /** Sets an own property, whatever it was before. */
  void put(JSObject object, String name, @Nullable Object value) {
    TruffleString key = Keys.of(name);
    if (JSDictionary.isJSDictionaryObject(object) && !object.getShape().hasProperty(key)) {
      JSRuntime.createDataProperty(object, key, element(object, name, value));
      return;
    }
    Object direct = direct(value);
    if (direct == null) {
      putSlot(object, key, new Slot(owner, Objects.requireNonNull(value)));
      if (isExact(value)) {
        tags.add(object, key, value);
      }
    } else {
      PROPERTIES.putWithFlags(object, key, direct, JSAttributes.getDefault());
    }
  }

  static void putSlot(JSObject object, Object key, Slot slot) {
    PROPERTIES.putWithFlags(object, key, slot, JSAttributes.getDefault() | JSProperty.PROXY);
  }

  private JSObject array(List<?> values) {
    Object[] elements = values.toArray();
    boolean exact = false;
    for (int i = 0; i < elements.length; i++) {
      exact |= isExact(elements[i]);
      elements[i] = value(elements[i]);
    }
    JSObject array = arrayOf(elements);
    if (exact) {
      int index = 0;
      for (Object value : values) {
        Originals.of(array).note(index, value, owner.toJava(elements[index]));
        index++;
      }
    }
    return array;
  }

  JSObject arrayOf(Object[] elements) {
    return elements.length == 0
        ? JSArray.createEmptyZeroLength(language, realm)
        : JSArray.createZeroBasedObjectArray(language, realm, elements);
  }

  /** A value for an array or a very large object, which have no slots. */
  Object element(JSObject container, Object position, @Nullable Object value) {
    Object element = value(value);
    if (isExact(value) || Originals.find(container) != null) {
      Originals.of(container).note(position, value, owner.toJava(element));
    }
    return element;
  }

  /** Whether it would come back from JavaScript as another type, or with fewer digits. */
  private static boolean isExact(@Nullable Object value) {
    if (value instanceof Long number) {
      return wholeNumber(number) == null;
    }
    if (value instanceof Double number) {
      return number == Math.rint(number);
    }
    return value instanceof BigDecimal || value instanceof Temporal;
  }

  /** Shares the bytes. */
  JSObject typedArray(byte[] bytes, TypedArrayFactory kind, JSDynamicObject prototype) {
    return JSArrayBufferView.createArrayBufferViewWithProto(
        language.getArrayBufferViewFactory(kind),
        realm,
        JSArrayBuffer.createArrayBuffer(language, realm, bytes),
        kind.createArrayType(TypedArray.BUFFER_TYPE_ARRAY, false, true),
        0,
        bytes.length / kind.getBytesPerElement(),
        prototype);
  }
}
