package dev.sluice.engine.positions;

import dev.sluice.api.value.Values;
import dev.sluice.engine.commit.Bookkeeper;
import dev.sluice.engine.state.Claims;
import dev.sluice.engine.state.Mark;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * What is stored of one partitioned copy: a mark with its plan, and one for each range that is
 * done. Its methods block.
 *
 * @param copy names the copy among those of its flow
 */
public record RangeMarks(Bookkeeper bookkeeper, String flow, String copy) {
  /** The kind of the position that stands for a copy. Its value is the number of ranges. */
  public static final String POSITION = "partition";

  static final String KIND = "range";

  private static final String PLAN = "plan";
  private static final String NO_ATTEMPT = "";
  private static final Duration LONGEST_RANGE = Duration.ofHours(12);

  /**
   * The plan, as it is stored.
   *
   * @param id is the same for as long as the bounds are
   * @param attempt changes with each run that works on it, which voids the orders of the last
   * @param input what each range needs of the run that ordered it, sealed
   */
  public record Plan(String id, String attempt, int count, String input) {}

  /** The plan and the counts of the ranges that are done, as of one moment. */
  public record Standing(Plan plan, Map<Integer, Map<String, Long>> done) {
    public List<Integer> missing() {
      return IntStream.range(0, plan.count()).filter(i -> !done.containsKey(i)).boxed().toList();
    }

    public Map<String, Long> totals() {
      Map<String, Long> totals = new LinkedHashMap<>();
      done.values()
          .forEach(counts -> counts.forEach((name, n) -> totals.merge(name, n, Long::sum)));
      return totals;
    }

    public String inWords() {
      return done.size() + " of " + plan.count() + " ranges";
    }
  }

  public static RangeMarks of(Bookkeeper bookkeeper, Mark position) {
    Mark.Owner owner = position.owner();
    return new RangeMarks(bookkeeper, owner.flow(), owner.claim(position.name()));
  }

  /** Whether a mark is a copy's. */
  public static boolean owns(Mark mark) {
    return mark.owner().kind().equals(POSITION) || mark.owner().kind().equals(KIND);
  }

  private Mark.Owner owner() {
    return new Mark.Owner(flow, copy, KIND, "");
  }

  public Optional<Standing> read() {
    Map<String, List<?>> values = new HashMap<>();
    for (Mark mark : bookkeeper.marks().of(owner())) {
      values.put(mark.name(), Values.elements(mark.value()));
    }
    List<?> fields = values.remove(PLAN);
    if (fields == null) {
      return Optional.empty();
    }
    Plan plan =
        new Plan(
            (String) fields.get(0),
            (String) fields.get(1),
            ((Long) fields.get(2)).intValue(),
            (String) fields.get(3));
    Map<Integer, Map<String, Long>> done = new TreeMap<>();
    values.forEach(
        (index, value) -> {
          if (plan.id().equals(value.get(0))) {
            done.put(Integer.valueOf(index), counts((Map<?, ?>) value.get(1)));
          }
        });
    return Optional.of(new Standing(plan, done));
  }

  private static Map<String, Long> counts(Map<?, ?> stored) {
    Map<String, Long> counts = new LinkedHashMap<>();
    Values.object(stored).forEach((name, count) -> counts.put(name, (Long) count));
    return counts;
  }

  public Mark markOf(Plan plan) {
    return new Mark(
        owner(), PLAN, List.of(plan.id(), plan.attempt(), (long) plan.count(), plan.input()));
  }

  public Mark markOfDone(Plan plan, int index, Map<String, Long> counts) {
    return new Mark(owner(), String.valueOf(index), List.of(plan.id(), counts));
  }

  /** The marks that remove all that is stored now. */
  public List<Mark> removals() {
    return bookkeeper.marks().of(owner()).stream()
        .map(mark -> new Mark(owner(), mark.name(), null))
        .toList();
  }

  /** Takes one range, once it is known whether an earlier holder has committed it. */
  public Claims.Claim claim(int index, Runnable whileWaiting) {
    String busy = "Another process is still copying range " + (index + 1) + ". Stop it first.";
    return bookkeeper.claim(
        owner().claim(String.valueOf(index)), LONGEST_RANGE, busy, whileWaiting);
  }

  /**
   * Voids the orders that are about, and waits for the ranges under way. Nothing changes after
   * that. The caller holds the claim on the copy's position.
   */
  public void bringToRest(Runnable whileWaiting) {
    Optional<Plan> stored = read().map(Standing::plan);
    if (stored.isEmpty()) {
      return;
    }
    Plan plan = stored.get();
    Plan atRest = new Plan(plan.id(), NO_ATTEMPT, plan.count(), plan.input());
    bookkeeper.marks().save(List.of(markOf(atRest)));
    for (int index = 0; index < plan.count(); index++) {
      claim(index, whileWaiting).close();
    }
  }
}
