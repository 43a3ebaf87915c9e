package dev.sluice.engine.positions;

import dev.sluice.engine.commit.Bookkeeper;
import dev.sluice.engine.state.Claims;
import dev.sluice.engine.state.Mark;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Lets people see and change positions, also while flows run. Its methods block. */
public final class StoredPositions {

  private static final Duration PATIENCE = Duration.ofMinutes(1);

  /** A hot folder's marks are the files that it has taken, and no positions. */
  private static final String FILES_TAKEN = "folder";

  private static final String JOB = "job";
  private static final String SCHEDULE = "schedule";

  private final Bookkeeper bookkeeper;

  public StoredPositions(Bookkeeper bookkeeper) {
    this.bookkeeper = bookkeeper;
  }

  /** All of them, after settling the commits that a crash has cut off. */
  public List<Mark> all() {
    bookkeeper.recover();
    return bookkeeper.marks().all().stream()
        .filter(mark -> !Set.of(FILES_TAKEN, JOB, RangeMarks.KIND).contains(mark.owner().kind()))
        .map(mark -> RangeMarks.owns(mark) ? withRangesDone(mark) : mark)
        .toList();
  }

  private Mark withRangesDone(Mark copy) {
    Optional<RangeMarks.Standing> standing = RangeMarks.of(bookkeeper, copy).read();
    return new Mark(
        copy.owner(), copy.name(), standing.map(RangeMarks.Standing::inWords).orElse("no ranges"));
  }

  /**
   * Replaces a position once no run is using it.
   *
   * @param value null removes it
   * @param whileWaiting called again and again while a run has it
   */
  public void change(Mark position, @Nullable Object value, Runnable whileWaiting) {
    Mark.Owner owner = position.owner();
    String subject = "the " + owner.kind() + " of flow \"" + owner.flow() + "\"";
    String listening = "A server is running " + subject + ". Stop the flow or the server first.";
    String busy =
        "A run has been using " + subject + " for a minute. Stop it, or let it end first.";
    try (Claims.Claim unusedOfTrigger =
            bookkeeper.claim(owner.claim(""), Duration.ZERO, listening, () -> {});
        Claims.Claim unusedOfRun =
            bookkeeper.claim(owner.claim(position.name()), PATIENCE, busy, whileWaiting)) {
      List<Mark> changes = new ArrayList<>(List.of(new Mark(owner, position.name(), value)));
      if (RangeMarks.owns(position)) {
        RangeMarks ranges = RangeMarks.of(bookkeeper, position);
        ranges.bringToRest(whileWaiting);
        changes.addAll(ranges.removals());
      }
      bookkeeper.marks().save(changes);
    }
  }

  /** Removes those of some steps, as {@link #change} does. */
  public void forget(Predicate<Mark.Owner> chosen, Runnable whileWaiting) {
    for (Mark position : all()) {
      if (chosen.test(position.owner())) {
        change(position, null, whileWaiting);
      }
    }
  }

  /** Keeps a flow's schedules from making up the runs that they have missed. */
  public void forgetSchedulesOf(String flow) {
    forget(owner -> owner.flow().equals(flow) && owner.kind().equals(SCHEDULE), () -> {});
  }

  /** The mark that says that one start of a job has done all its work. */
  public static Mark completionOfJob(String flow, String start) {
    return new Mark(Mark.Owner.of(flow, null, JOB, ""), "", start);
  }

  /** Whether a mark has been committed. Throws while a commit that may hold it is in doubt. */
  public boolean isStored(Mark mark) {
    bookkeeper.settle(Set.of(mark.owner().claim(mark.name())));
    return bookkeeper.marks().find(mark.owner(), mark.name()).filter(mark::equals).isPresent();
  }
}
