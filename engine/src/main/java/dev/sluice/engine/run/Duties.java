package dev.sluice.engine.run;

import dev.sluice.api.node.Outcome;
import dev.sluice.engine.commit.Advance;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The events of durable triggers that one run works for: usually one, and more after a join. */
final class Duties {

  private final List<Duty> held = new CopyOnWriteArrayList<>();
  private List<Duty> due = List.of();

  void add(Duty duty) {
    if (!held.contains(duty)) {
      duty.hold();
      held.add(duty);
    }
  }

  /** Those that the runs which follow from this one take on. */
  List<Duty> held() {
    return held.stream().filter(Duty::isDurable).toList();
  }

  boolean areDurable() {
    return any(Duty::isDurable);
  }

  boolean areRecorded() {
    return any(Duty::isRecorded);
  }

  /** Runs at message rate ask, so this makes no stream. */
  private boolean any(Predicate<Duty> test) {
    for (Duty duty : held) {
      if (test.test(duty)) {
        return true;
      }
    }
    return false;
  }

  /** Decides, once nothing is under way, which of them the run's last commit acknowledges. */
  void close() {
    due = held.stream().filter(Duty::awaitsOnlyOne).toList();
  }

  /** The event whose trigger's next run may share the last commit. Ask after {@link #close}. */
  @Nullable Duty sharingCommit() {
    boolean isSole = held.size() == 1 && due.size() == 1;
    return isSole && due.get(0).mayShareCommit() ? due.get(0) : null;
  }

  /** Called on a worker. */
  Advance acknowledge(RunScope root) {
    Advance all = Advance.NONE;
    for (Duty duty : due) {
      all = all.followedBy(duty.acknowledge(root.resources().files()));
    }
    return all;
  }

  /** Called on a worker. */
  boolean allowDeleting(Path file) {
    return held.stream().allMatch(duty -> duty.allowsDeleting(file));
  }

  void runEnded(Outcome outcome, boolean committed) {
    held.forEach(duty -> duty.runEnded(outcome, committed && due.contains(duty)));
  }

  void runPostponed() {
    held.forEach(Duty::runPostponed);
  }
}
