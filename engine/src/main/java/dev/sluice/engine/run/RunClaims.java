package dev.sluice.engine.run;

import dev.sluice.engine.state.Claims;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** The claims on positions that a run holds until it has ended. Any thread may call it. */
final class RunClaims {

  private final Map<String, Claims.Claim> held = new ConcurrentHashMap<>();
  private final Object taking = new Object();

  void take(String name, Supplier<Claims.Claim> claim) {
    synchronized (taking) {
      if (!held.containsKey(name)) {
        held.put(name, claim.get());
      }
    }
  }

  void releaseAll() {
    held.values().forEach(Claims.Claim::close);
    held.clear();
  }
}
