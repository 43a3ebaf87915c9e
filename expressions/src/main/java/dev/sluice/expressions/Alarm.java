package dev.sluice.expressions;

import dev.sluice.api.node.NodeContext;
import dev.sluice.api.node.Timer;
import java.time.Duration;
import java.time.ZonedDateTime;
import java.util.function.Consumer;

/** Rings at the times of a timetable, on a node's serial executor. */
final class Alarm implements Timer {

  /** Timers do not follow the clock when it is set, so a long wait looks at it now and then. */
  private static final Duration LONGEST_WAIT = Duration.ofMinutes(1);

  private final Timetable timetable;
  private final NodeContext node;
  private final Consumer<ZonedDateTime> task;
  private Timer waiting = () -> {};

  Alarm(Timetable timetable, NodeContext node, Consumer<ZonedDateTime> task) {
    this.timetable = timetable;
    this.node = node;
    this.task = task;
  }

  void setAfter(ZonedDateTime time) {
    timetable.next(time).ifPresent(this::await);
  }

  private void await(ZonedDateTime due) {
    Duration left = Duration.between(node.clock().instant(), due.toInstant());
    waiting = node.after(left.compareTo(LONGEST_WAIT) < 0 ? left : LONGEST_WAIT, () -> wake(due));
  }

  private void wake(ZonedDateTime due) {
    ZonedDateTime now = node.clock().instant().atZone(due.getZone());
    if (now.isBefore(due)) {
      await(due);
    } else {
      setAfter(now);
      task.accept(timetable.latest(due, now).orElse(due));
    }
  }

  @Override
  public void cancel() {
    waiting.cancel();
  }
}
