package dev.sluice.nodes.core.script.graal;

import com.oracle.truffle.js.runtime.JSArguments;
import com.oracle.truffle.js.runtime.JSRuntime;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What a script passes to a {@link HostFunction}. */
public final class Arguments {
  private final Realm realm;
  private final Object[] frame;

  Arguments(Realm realm, Object[] frame) {
    this.realm = realm;
    this.frame = frame;
  }

  /** The JavaScript value itself. */
  public Object raw(int index) {
    return index < JSArguments.getUserArgumentCount(frame)
        ? JSArguments.getUserArgument(frame, index)
        : Realm.UNDEFINED;
  }

  /** The JavaScript value that the function was called on. */
  Object self() {
    return JSArguments.getThisObject(frame);
  }

  public @Nullable Object value(int index) {
    return realm.toJava(raw(index));
  }

  /** A Java object that the script was given, or bytes. */
  public <T> T as(Class<T> type, int index) {
    return type.cast(Objects.requireNonNull(value(index)));
  }

  public String text(int index) {
    return JSRuntime.toJavaString(raw(index));
  }

  public @Nullable String optionalText(int index) {
    return flag(index) ? text(index) : null;
  }

  public double number(int index) {
    return JSRuntime.toDouble(raw(index));
  }

  public boolean flag(int index) {
    return Realm.isTruthy(raw(index));
  }
}
