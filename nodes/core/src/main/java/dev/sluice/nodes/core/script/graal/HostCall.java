package dev.sluice.nodes.core.script.graal;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.js.runtime.Errors;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.JavaScriptRootNode;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.builtins.JSFunction;
import com.oracle.truffle.js.runtime.builtins.JSFunctionData;
import dev.sluice.api.FlowException;

/** The body of a JavaScript function that is written in Java. */
final class HostCall extends JavaScriptRootNode {
  private static final String ERROR_PREFIX = "Error: ";

  private final Realm realm;
  private final HostFunction function;

  private HostCall(Realm realm, HostFunction function) {
    super(realm.graal().getContext().getLanguage(), null, null);
    this.realm = realm;
    this.function = function;
  }

  static Object create(Realm realm, JSRealm graal, String name, HostFunction function) {
    JSFunctionData data =
        JSFunctionData.createCallOnly(
            graal.getContext(),
            new HostCall(realm, function).getCallTarget(),
            0,
            Strings.fromJavaString(name));
    return JSFunction.create(graal, data);
  }

  @Override
  public Object execute(VirtualFrame frame) {
    return call(frame.getArguments());
  }

  @TruffleBoundary
  private Object call(Object[] arguments) {
    try {
      return realm.toScript(function.call(new Arguments(realm, arguments)));
    } catch (FlowException e) {
      String text = e.getMessage();
      throw Errors.createError(
          text.startsWith(ERROR_PREFIX) ? text.substring(ERROR_PREFIX.length()) : text);
    }
  }
}
