package dev.sluice.nodes.core.script.graal;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.js.runtime.builtins.JSDateObject;
import com.oracle.truffle.js.runtime.objects.JSDynamicObject;
import com.oracle.truffle.js.runtime.objects.PropertyProxy;
import java.time.OffsetDateTime;
import org.jspecify.annotations.Nullable;

/**
 * A property that scripts take for an ordinary one. It holds a Java value, which is converted when
 * a script first reads it, and which goes on as it was unless the script changes it.
 */
final class Slot extends PropertyProxy {
  private final Realm realm;
  private @Nullable Object original;
  private @Nullable Object converted;
  private boolean assigned;

  Slot(Realm realm, Object original) {
    this.realm = realm;
    this.original = original;
  }

  @Override
  public Object get(JSDynamicObject owner) {
    return converted != null ? converted : convert();
  }

  @TruffleBoundary
  private Object convert() {
    Object value = realm.toScript(original);
    converted = value;
    // From here on, the script's object or array is the one that counts.
    if (value instanceof JSDynamicObject && !(value instanceof JSDateObject)) {
      original = null;
    }
    return value;
  }

  @Override
  public boolean set(JSDynamicObject owner, Object value) {
    converted = value;
    original = null;
    assigned = true;
    return true;
  }

  boolean isAssigned() {
    return assigned;
  }

  /** The Java value, or null if the script's has taken its place. */
  @Nullable Object untouched() {
    Object value = original;
    if (converted instanceof JSDateObject date
        && value instanceof OffsetDateTime moment
        && date.getTimeMillis() != (double) moment.toInstant().toEpochMilli()) {
      return null;
    }
    return value;
  }
}
