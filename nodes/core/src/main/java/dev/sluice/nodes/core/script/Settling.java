package dev.sluice.nodes.core.script;

import dev.sluice.nodes.core.script.graal.Thrown;

/** Waits for the result of some code, which may be a promise. */
interface Settling {
  void fulfilled(Object value);

  void rejected(Thrown reason);

  /** Tells it now or, for a promise, when that settles. */
  default void await(Object result, FileScripts scripts) {
    if (scripts.realm().isThenable(result)) {
      scripts.call("settle", result, this);
    } else {
      // What an async function returns counts only after the callbacks that are due already.
      scripts.realm().runJobs();
      fulfilled(result);
    }
  }
}
