package dev.sluice.nodes.core.script.graal;

import com.oracle.truffle.js.runtime.array.dyn.AbstractConstantLazyArray;
import com.oracle.truffle.js.runtime.builtins.JSAbstractArray;
import com.oracle.truffle.js.runtime.builtins.JSArrayObject;
import com.oracle.truffle.js.runtime.builtins.JSSlowArray;
import com.oracle.truffle.js.runtime.objects.JSObject;
import dev.sluice.api.FlowException;
import dev.sluice.nodes.core.script.graal.Outbound.Trail;
import java.util.AbstractList;
import java.util.Objects;
import java.util.RandomAccess;
import org.jspecify.annotations.Nullable;

/**
 * A script's array as a list. Changes on either side show on the other. A map or list that is added
 * is converted at once, so later changes must go through {@link #get}.
 */
final class ArrayView extends AbstractList<Object> implements RandomAccess {
  private final Realm realm;
  private final JSArrayObject array;
  private final Trail trail;

  ArrayView(Realm realm, JSArrayObject array, @Nullable Trail outer) {
    this.realm = realm;
    this.array = array;
    this.trail = new Trail(array, outer);
  }

  /** The array itself, or null in another realm. */
  @Nullable Object in(Realm other) {
    return other == realm ? array : null;
  }

  @Override
  public int size() {
    return length(array);
  }

  static int length(JSArrayObject array) {
    long length = JSAbstractArray.arrayGetLength(array);
    if (length > Integer.MAX_VALUE) {
      throw new FlowException(
          "A script's array has the length " + length + ". Use an object for keys that large.");
    }
    return (int) length;
  }

  @Override
  public @Nullable Object get(int index) {
    Objects.checkIndex(index, size());
    Object seen = realm.outbound().value(element(realm, array, index), trail);
    return Originals.restore(array, index, seen);
  }

  /** A match finds its groups only when asked, and a sparse array may have getters. */
  static Object element(Realm realm, JSArrayObject array, int index) {
    boolean isComputed =
        array.getArrayType() instanceof AbstractConstantLazyArray
            || JSSlowArray.isJSSlowArray(array);
    return isComputed ? realm.visit(() -> JSObject.get(array, index)) : JSObject.get(array, index);
  }

  @Override
  public @Nullable Object set(int index, @Nullable Object value) {
    Object before = get(index);
    write(index, value);
    return before;
  }

  @Override
  public void add(int index, @Nullable Object value) {
    Objects.checkIndex(index, size() + 1);
    for (int i = size(); i > index; i--) {
      store(i, element(realm, array, i - 1));
    }
    write(index, value);
  }

  private void write(int index, @Nullable Object value) {
    store(index, realm.inbound().element(array, index, value));
  }

  /** The engine may change how the array is kept, which it does only inside its realm. */
  private void store(int index, Object value) {
    realm.visit(() -> JSObject.set(array, index, value));
  }

  @Override
  public @Nullable Object remove(int index) {
    Object before = get(index);
    removeRange(index, index + 1);
    return before;
  }

  @Override
  protected void removeRange(int from, int to) {
    int length = size() - (to - from);
    for (int i = from; i < length; i++) {
      store(i, element(realm, array, i + to - from));
    }
    realm.visit(() -> JSObject.set(array, JSAbstractArray.LENGTH, length));
  }
}
