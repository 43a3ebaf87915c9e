package dev.sluice.nodes.core.script.graal;

import com.oracle.truffle.js.runtime.PromiseRejectionTracker;
import com.oracle.truffle.js.runtime.objects.JSDynamicObject;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The rejected promises that nobody catches. */
final class Rejections implements PromiseRejectionTracker {
  private final Map<JSDynamicObject, Object> unhandled = new LinkedHashMap<>();

  List<Thrown> take() {
    if (unhandled.isEmpty()) {
      return List.of();
    }
    List<Thrown> reasons = unhandled.values().stream().map(Thrown::rejection).toList();
    unhandled.clear();
    return reasons;
  }

  @Override
  public void promiseRejected(JSDynamicObject promise, Object reason) {
    unhandled.put(promise, reason);
  }

  @Override
  public void promiseRejectionHandled(JSDynamicObject promise) {
    unhandled.remove(promise);
  }

  @Override
  public void promiseRejectedAfterResolved(JSDynamicObject promise, Object reason) {}

  @Override
  public void promiseResolvedAfterResolved(JSDynamicObject promise, Object value) {}
}
