package dev.sluice.nodes.core.script;

import dev.sluice.api.node.NodeContext;
import dev.sluice.api.node.Timer;
import dev.sluice.nodes.core.script.graal.Realm;
import dev.sluice.nodes.core.script.graal.Thrown;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The timers of a flow file's scripts. Any of them may clear any timer. */
final class Timers {
  private final FileScripts scripts;
  private final Map<Long, Pending> byId = new HashMap<>();
  private long lastId;

  private static final class Pending {
    private final Cause cause;
    private final Timer timer;
    private boolean keepsRunOpen;

    Pending(Cause cause, Timer timer) {
      this.cause = cause;
      this.timer = timer;
    }

    /** Lets the run end without this timer, as soon as it has nothing left to commit. */
    void park() {
      cause.park();
      keepsRunOpen = cause.isInRun();
    }

    boolean hasLostItsRun() {
      return keepsRunOpen && !cause.isInRun();
    }
  }

  Timers(FileScripts scripts) {
    this.scripts = scripts;
  }

  /** Returns the timer's id. */
  long set(Object callback, double millis, boolean repeats) {
    long id = ++lastId;
    Cause cause = scripts.cause().held();
    NodeContext node = cause.script().context();
    Duration delay = Duration.ofMillis(millis >= 1 ? (long) millis : 1);
    Runnable fire = () -> fire(id, callback, repeats);
    Pending pending =
        new Pending(cause, repeats ? node.every(delay, fire) : node.after(delay, fire));
    byId.put(id, pending);
    pending.park();
    return id;
  }

  private void fire(long id, Object callback, boolean repeats) {
    Pending pending = Objects.requireNonNull(byId.get(id));
    if (pending.hasLostItsRun()) {
      clear(id);
      return;
    }
    // The callback may clear its own timer, and send after that.
    Cause firing = pending.cause.held();
    try {
      scripts.turn(
          firing,
          () -> scripts.realm().call(callback, Realm.UNDEFINED),
          thrown -> failed(id, firing, thrown));
    } finally {
      if (repeats) {
        pending.park();
      } else {
        clear(id);
      }
      firing.release();
    }
  }

  /** An endless callback would take up the file's time again at each tick. */
  private void failed(long id, Cause firing, Thrown thrown) {
    firing.script().reportUncaught(thrown);
    if (thrown.value() == null) {
      clear(id);
    }
  }

  void clear(long id) {
    Pending pending = byId.remove(id);
    if (pending != null) {
      pending.timer.cancel();
      pending.cause.release();
    }
  }

  void clearAll(Script script) {
    List<Long> own =
        byId.keySet().stream()
            .filter(id -> Objects.requireNonNull(byId.get(id)).cause.script() == script)
            .toList();
    own.forEach(this::clear);
  }
}
