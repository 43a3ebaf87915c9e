package dev.sluice.nodes.core.script.graal;

import com.oracle.truffle.api.strings.TruffleString;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.builtins.JSError;
import com.oracle.truffle.js.runtime.builtins.JSErrorObject;
import com.oracle.truffle.js.runtime.objects.JSObject;
import dev.sluice.api.value.Copyable;
import dev.sluice.api.value.Fields;
import dev.sluice.api.value.JsonForm;
import dev.sluice.nodes.core.script.graal.Outbound.Trail;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An instance of a class, or an Error, as a map of its fields. A copy is still an instance. */
final class InstanceView extends ObjectView implements Copyable, JsonForm {
  InstanceView(Realm realm, JSObject object, @Nullable Trail outer) {
    super(realm, object, outer);
  }

  /** An Error hides its message from lists of keys, which would leave nothing to show. */
  @Override
  List<TruffleString> keys() {
    List<TruffleString> keys = super.keys();
    if (object instanceof JSErrorObject && !keys.contains(JSError.MESSAGE)) {
      return Stream.concat(Stream.of(JSError.MESSAGE), keys.stream()).toList();
    }
    return keys;
  }

  @Override
  public @Nullable Object json() {
    return realm.outbound().defines(object, Strings.TO_JSON)
        ? realm.json(object)
        : new Fields(this);
  }

  @Override
  public Object copy() {
    return new InstanceView(realm, (JSObject) new Cloner(realm).value(object), null);
  }
}
