package dev.sluice.engine.run;

import dev.sluice.api.Message;
import dev.sluice.api.progress.RangePlan;
import dev.sluice.engine.positions.RangeMarks;
import dev.sluice.engine.state.Mark;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The plan of a copy, for the run that has claimed it.
 *
 * @param position without a value
 * @param hadOpenWrites whether the run had uncommitted writes before the copy
 */
record ClaimedPlan(
    StepRanges step, Mark position, RangeMarks.@Nullable Standing earlier, boolean hadOpenWrites)
    implements RangePlan {
  @Override
  public Optional<Unfinished> unfinished(Message message) {
    if (earlier == null) {
      return Optional.empty();
    }
    RangeInput input = RangeInput.open(earlier.plan().input(), step.surroundings(), marks());
    String changed =
        RangeInput.of(input.terms(), message, step.scope().variables())
            .differencesFrom(input)
            .filter(step::isNamedOnTheWay)
            .findFirst()
            .orElse(null);
    return Optional.of(new Unfinished(input.terms(), earlier.missing(), earlier.totals(), changed));
  }

  @Override
  public boolean followsWrites() {
    return hadOpenWrites || step.scope().run().trace().hasStored();
  }

  @Override
  public void commit(Assignment assignment, boolean resumes) {
    RunScope scope = step.scope().nearestOpen();
    int count = assignment.ranges().size();
    String attempt = UUID.randomUUID().toString();
    String id = resumes && earlier != null ? earlier.plan().id() : attempt;
    String input =
        RangeInput.of(assignment.terms(), assignment.message(), scope.variables())
            .seal(step.surroundings(), marks());
    List<Mark> changes = new ArrayList<>(resumes ? List.of() : marks().removals());
    changes.add(marks().markOf(new RangeMarks.Plan(id, attempt, count, input)));
    new ScopeCommits(scope)
        .commitWith(new Mark(position.owner(), position.name(), (long) count), changes);
    if (hadOpenWrites) {
      // The plan covers the ranges, but a retry would repeat what came before them.
      scope.run().trace().committed("the commit before a partitioned copy");
    }
  }

  @Override
  public Map<String, Long> copy(Assignment assignment) {
    Map<String, Long> totals = new RangeDispatch(step, marks(), assignment).copyMissing();
    Moves moves = step.scope().nearestOpen().moves();
    moves.add(position);
    marks().removals().forEach(moves::add);
    return totals;
  }

  private RangeMarks marks() {
    return RangeMarks.of(step.surroundings().bookkeeper(), position);
  }
}
