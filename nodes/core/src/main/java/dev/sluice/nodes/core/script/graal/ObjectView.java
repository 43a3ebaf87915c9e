package dev.sluice.nodes.core.script.graal;

import com.oracle.truffle.api.object.DynamicObjectLibrary;
import com.oracle.truffle.api.strings.TruffleString;
import com.oracle.truffle.js.runtime.builtins.JSDictionary;
import com.oracle.truffle.js.runtime.objects.Accessor;
import com.oracle.truffle.js.runtime.objects.JSObject;
import com.oracle.truffle.js.runtime.objects.PropertyDescriptor;
import com.oracle.truffle.js.runtime.objects.PropertyProxy;
import dev.sluice.nodes.core.script.graal.Outbound.Trail;
import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** A script's object as a map. Changes on either side show on the other. */
class ObjectView extends AbstractMap<String, Object> {
  private static final DynamicObjectLibrary PROPERTIES = DynamicObjectLibrary.getUncached();

  final Realm realm;
  final JSObject object;
  private final Trail trail;

  ObjectView(Realm realm, JSObject object, @Nullable Trail outer) {
    this.realm = realm;
    this.object = object;
    this.trail = new Trail(object, outer);
  }

  /** The object itself, or null in another realm. */
  @Nullable Object in(Realm other) {
    return other == realm ? object : null;
  }

  /** What an own property holds, which may be a slot. Null if there is none. */
  static @Nullable Object stored(Realm realm, JSObject object, TruffleString key) {
    Object value = PROPERTIES.getOrDefault(object, key, null);
    if (value == null && JSDictionary.isJSDictionaryObject(object)) {
      PropertyDescriptor property = JSObject.getOwnProperty(object, key);
      if (property == null) {
        return null;
      }
      return property.isDataDescriptor()
          ? property.getValue()
          : realm.visit(() -> JSObject.get(object, key));
    }
    boolean computed =
        value instanceof Accessor || (value instanceof PropertyProxy && !(value instanceof Slot));
    return computed ? realm.visit(() -> JSObject.get(object, key)) : value;
  }

  List<TruffleString> keys() {
    return JSObject.enumerableOwnNames(object);
  }

  @Nullable Object read(String name, TruffleString key, @Nullable Object ifMissing) {
    Object value = stored(realm, object, key);
    if (value == null) {
      return ifMissing;
    }
    if (value instanceof Slot slot) {
      Object untouched = slot.untouched();
      return untouched != null ? untouched : changed(key, slot);
    }
    Object seen = realm.outbound().value(value, trail);
    if (JSDictionary.isJSDictionaryObject(object)) {
      seen = Originals.restore(object, name, seen);
    }
    return realm.inbound().tags().restore(object, key, seen);
  }

  private @Nullable Object changed(TruffleString key, Slot slot) {
    Object seen = realm.outbound().value(slot.get(object), trail);
    Tags tags = realm.inbound().tags();
    return slot.isAssigned() && tags.isForeign(object, key)
        ? tags.restore(object, key, seen)
        : seen;
  }

  @Override
  public @Nullable Object get(Object name) {
    return getOrDefault(name, null);
  }

  @Override
  public @Nullable Object getOrDefault(Object name, @Nullable Object ifMissing) {
    return name instanceof String text ? read(text, Keys.of(text), ifMissing) : ifMissing;
  }

  @Override
  public boolean containsKey(Object name) {
    return name instanceof String text && JSObject.hasOwnProperty(object, Keys.of(text));
  }

  @Override
  public @Nullable Object put(String name, @Nullable Object value) {
    Object before = get(name);
    realm.inbound().tags().remove(object, Keys.of(name));
    realm.inbound().put(object, name, value);
    return before;
  }

  @Override
  public @Nullable Object remove(Object name) {
    Object before = get(name);
    if (name instanceof String text) {
      JSObject.delete(object, Keys.of(text));
    }
    return before;
  }

  @Override
  public int size() {
    return keys().size();
  }

  @Override
  public void forEach(BiConsumer<? super String, ? super Object> action) {
    for (TruffleString key : keys()) {
      String name = Keys.name(key);
      action.accept(name, read(name, key, null));
    }
  }

  @Override
  public Set<Entry<String, Object>> entrySet() {
    return new AbstractSet<>() {
      @Override
      public Iterator<Entry<String, Object>> iterator() {
        return new Properties();
      }

      @Override
      public int size() {
        return ObjectView.this.size();
      }
    };
  }

  private final class Properties implements Iterator<Entry<String, Object>> {
    private final Iterator<TruffleString> keys = keys().iterator();
    private String name = "";

    @Override
    public boolean hasNext() {
      return keys.hasNext();
    }

    @Override
    public Entry<String, Object> next() {
      TruffleString key = keys.next();
      name = Keys.name(key);
      return new SimpleEntry<>(name, read(name, key, null)) {
        private static final long serialVersionUID = 1L;

        @Override
        public Object setValue(Object value) {
          put(getKey(), value);
          return super.setValue(value);
        }
      };
    }

    @Override
    public void remove() {
      ObjectView.this.remove(name);
    }
  }
}
