package dev.sluice.nodes.core.script.graal;

import com.oracle.truffle.api.object.DynamicObjectLibrary;
import com.oracle.truffle.api.strings.TruffleString;
import com.oracle.truffle.js.runtime.Symbol;
import com.oracle.truffle.js.runtime.objects.JSObject;
import com.oracle.truffle.js.runtime.objects.JSObjectUtil;
import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.Objects;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Lets an exact value follow its property into a copy. {@code {...row}} and {@code Object.assign}
 * take only the value out of a {@link Slot}, but they also copy properties whose key is a symbol.
 * So the original lies beside the slot too, under a symbol for its name.
 */
final class Tags {
  private static final DynamicObjectLibrary PROPERTIES = DynamicObjectLibrary.getUncached();

  private final Realm realm;

  /** A symbol holds its name, so an entry lasts for as long as an object has that tag. */
  private final Map<TruffleString, WeakReference<Symbol>> symbols = new WeakHashMap<>();

  private volatile boolean used;

  /** Scripts can only pass it along. */
  private record Tag(Object original) {}

  Tags(Realm realm) {
    this.realm = realm;
  }

  void add(JSObject object, TruffleString key, Object original) {
    Inbound.putSlot(object, symbolFor(key), new Slot(realm, new Tag(original)));
  }

  void remove(JSObject object, TruffleString key) {
    Symbol symbol = used ? known(key) : null;
    if (symbol != null) {
      JSObject.delete(object, symbol);
    }
  }

  void copy(JSObject from, JSObject to, TruffleString key) {
    Object original = original(from, key);
    if (original != null) {
      add(to, key, original);
    }
  }

  /** The original of a value that was read from a property, if it is still the same. */
  @Nullable Object restore(JSObject object, TruffleString key, @Nullable Object seen) {
    Object original = original(object, key);
    boolean same = original != null && Objects.equals(seen, realm.toJava(realm.toScript(original)));
    return same ? original : seen;
  }

  /** Whether a property has got its tag from another object, as by {@code Object.assign}. */
  boolean isForeign(JSObject object, TruffleString key) {
    Object stored = stored(object, key);
    return stored instanceof Slot slot ? slot.isAssigned() : stored != null;
  }

  private @Nullable Object stored(JSObject object, TruffleString key) {
    Symbol symbol = used ? known(key) : null;
    return symbol == null ? null : PROPERTIES.getOrDefault(object, symbol, null);
  }

  private @Nullable Object original(JSObject object, TruffleString key) {
    Object stored = stored(object, key);
    Object value = stored instanceof Slot slot ? slot.get(object) : stored;
    return value instanceof JSObject holder
            && JSObjectUtil.getHiddenProperty(holder, Inbound.OPAQUE) instanceof Tag tag
        ? tag.original()
        : null;
  }

  private synchronized @Nullable Symbol known(TruffleString key) {
    WeakReference<Symbol> symbol = symbols.get(key);
    return symbol == null ? null : symbol.get();
  }

  private synchronized Symbol symbolFor(TruffleString key) {
    Symbol symbol = known(key);
    if (symbol == null) {
      // Unlike other symbols, this kind can be made while no script is running.
      symbol = Symbol.createRegistered(key);
      symbols.remove(key);
      symbols.put(key, new WeakReference<>(symbol));
      used = true;
    }
    return symbol;
  }
}
