package dev.sluice.engine.run;

import dev.sluice.api.FlowException;
import dev.sluice.api.node.Delivery;
import dev.sluice.api.node.RowStep;
import dev.sluice.api.progress.CopyRoute;
import dev.sluice.api.progress.Range;
import dev.sluice.api.progress.RangePlan;
import dev.sluice.api.progress.Ranges;
import dev.sluice.engine.positions.RangeMarks;
import dev.sluice.engine.state.Mark;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The copies in ranges of one step, as one scope sees them. */
record StepRanges(RunScope scope, LiveNode node) implements Ranges {
  @Override
  public @Nullable Range range() {
    RangeRun.Work work = scope.variables().rangeWork();
    if (work == null) {
      return null;
    }
    return node == work.source() || isSinkOf(work.source(), node) ? work.range() : null;
  }

  @Override
  public boolean isAtSink(Delivery delivery) {
    return delivery instanceof StepScope step && isSinkOf(node, step.node);
  }

  private static boolean isSinkOf(LiveNode source, LiveNode other) {
    return sinkOf(source).filter(other::equals).isPresent();
  }

  @Override
  public boolean reachesSink() {
    return sinkOf(node).isPresent();
  }

  static Optional<LiveNode> sinkOf(LiveNode source) {
    List<LiveNode> steps = rowStepsAfter(source);
    LiveNode last = steps.isEmpty() ? source : steps.get(steps.size() - 1);
    return last.wiredTo(0).stream()
        .filter(next -> next.node().options() instanceof CopyRoute.Sink)
        .findFirst();
  }

  private static List<LiveNode> rowStepsAfter(LiveNode source) {
    List<LiveNode> steps = new ArrayList<>();
    List<LiveNode> next = source.wiredTo(0);
    while (next.size() == 1 && next.get(0).node().options() instanceof RowStep) {
      steps.add(next.get(0));
      next = next.get(0).wiredTo(0);
    }
    return steps;
  }

  @Override
  public boolean isDryRun() {
    return surroundings().isDryRun();
  }

  @Override
  public void countRows(boolean counted) {
    scope.countRows(counted);
  }

  @Override
  public RangePlan claim(String title, List<?> variant) {
    // A loop may ask for the same copy again, while those that it has finished are stored still.
    List<?> numbered =
        LongStream.iterate(0, time -> time + 1)
            .mapToObj(time -> List.of(variant, time))
            .filter(candidate -> scope.moves().find(position(title, candidate)).isEmpty())
            .findFirst()
            .orElseThrow();
    Mark position = position(title, numbered);
    var unused = new StepPositions(scope, node).claim(RangeMarks.POSITION, title, numbered);
    RangeMarks marks = RangeMarks.of(surroundings().bookkeeper(), position);
    if (surroundings().service(RangeWorker.class).isHosting(marks.copy())) {
      throw new FlowException(
          "This run is making the same copy already. Do not repeat it in parallel.");
    }
    if (!isDryRun()) {
      marks.bringToRest(scope::throwIfCancelled);
    }
    boolean hasOpenWrites = scope.transaction().hasSharedWrites();
    return new ClaimedPlan(this, position, marks.read().orElse(null), hasOpenWrites);
  }

  private Mark position(String title, List<?> variant) {
    return new Mark(node.markOwner(RangeMarks.POSITION, title), Mark.nameFor(variant), null);
  }

  /** Whether the options of a step between the source and its sink have a word. */
  boolean isNamedOnTheWay(String word) {
    Pattern whole = Pattern.compile("(?<!\\w)" + Pattern.quote(word) + "(?!\\w)");
    return rowStepsAfter(node).stream()
        .anyMatch(step -> whole.matcher(step.node().definition().toString()).find());
  }

  Surroundings surroundings() {
    return scope.run().engine().surroundings();
  }
}
