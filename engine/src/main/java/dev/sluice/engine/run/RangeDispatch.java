package dev.sluice.engine.run;

import dev.sluice.api.FlowException;
import dev.sluice.api.LogLevel;
import dev.sluice.api.progress.RangePlan;
import dev.sluice.engine.orders.Dispatcher;
import dev.sluice.engine.orders.Order;
import dev.sluice.engine.orders.Orders;
import dev.sluice.engine.orders.Task;
import dev.sluice.engine.positions.RangeMarks;
import java.time.Duration;
import java.util.HashSet;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Orders the missing ranges of a stored plan, and waits for them. Confined to one worker. */
final class RangeDispatch {
  private static final Duration BETWEEN_LOOKS = Duration.ofMillis(50);

  private final StepRanges step;
  private final RangeMarks marks;
  private final RangePlan.Assignment assignment;
  private final RangeWorker.Host host;
  private final Dispatcher dispatcher;
  private final NavigableSet<Integer> waiting = new TreeSet<>();
  private final Map<Integer, Task> underWay = new TreeMap<>();
  private final Set<Integer> triedAgain = new HashSet<>();
  private final boolean beganInParallel;
  private int atOnce;
  private boolean stopped;
  private @Nullable Failed failed;

  private record Failed(int index, Throwable error) {}

  RangeDispatch(StepRanges step, RangeMarks marks, RangePlan.Assignment assignment) {
    this.step = step;
    this.marks = marks;
    this.assignment = assignment;
    host = new RangeWorker.Host(step.scope().run(), step.node(), ConcurrentHashMap.newKeySet());
    Surroundings surroundings = step.surroundings();
    dispatcher =
        assignment.onThisMachine()
            ? surroundings.service(Orders.class)
            : surroundings.service(Dispatcher.class);
    int room = dispatcher.isCluster() ? assignment.ranges().size() : RangeWorker.AT_ONCE;
    beganInParallel = assignment.inParallel();
    atOnce = beganInParallel ? room : 1;
  }

  /** Returns the sums of the counts of all ranges. None is under way when it returns or throws. */
  Map<String, Long> copyMissing() {
    RangeMarks.Standing before = standing();
    waiting.addAll(before.missing());
    RangeWorker worker = step.surroundings().service(RangeWorker.class);
    worker.host(marks.copy(), host);
    try {
      do {
        stopIfRunHasFailed();
        orderMore(before.plan().attempt());
        collectAnswers();
      } while (!underWay.isEmpty() || (mayOrder() && !waiting.isEmpty()));
    } finally {
      underWay.values().forEach(task -> task.stop().run());
      worker.unhost(marks.copy());
    }
    step.scope().throwIfCancelled();
    step.scope().refuseIfFailed();
    RangeMarks.Standing after = standing();
    if (failed != null) {
      throw explain(failed, after);
    }
    return after.totals();
  }

  private RangeMarks.Standing standing() {
    return marks
        .read()
        .orElseThrow(() -> new FlowException("The plan of this copy was reset while it ran."));
  }

  private void stopIfRunHasFailed() {
    if (!stopped && step.scope().isDoomed()) {
      stopped = true;
      underWay.values().forEach(task -> task.stop().run());
    }
  }

  /** After a failure the ranges under way may end, as their work would otherwise be lost. */
  private boolean mayOrder() {
    return !stopped && failed == null;
  }

  private void orderMore(String attempt) {
    while (mayOrder() && underWay.size() < atOnce && !waiting.isEmpty()) {
      int index = waiting.first();
      waiting.remove(index);
      Order order = new RangeTicket(marks.copy(), attempt, index).orderFor(step.node());
      underWay.put(index, dispatcher.dispatch(order));
    }
  }

  private void collectAnswers() {
    if (underWay.isEmpty()) {
      return;
    }
    CompletableFuture.anyOf(
            underWay.values().stream().map(Task::answer).toArray(CompletableFuture<?>[]::new))
        .completeOnTimeout(null, BETWEEN_LOOKS.toMillis(), TimeUnit.MILLISECONDS)
        .exceptionally(error -> null)
        .join();
    for (Map.Entry<Integer, Task> entry : Map.copyOf(underWay).entrySet()) {
      if (entry.getValue().answer().isDone()) {
        underWay.remove(entry.getKey());
        hear(entry.getKey(), entry.getValue());
      }
    }
  }

  private void hear(int index, Task task) {
    Map<String, Object> counts;
    try {
      counts = task.answer().join();
    } catch (CompletionException | CancellationException e) {
      noteFailure(index, Objects.requireNonNullElse(e.getCause(), e));
      return;
    }
    if (!host.ranges().contains(index) && counts.get("rows") instanceof Number rows) {
      countRowsCopiedElsewhere(rows.longValue());
    }
  }

  /** Ranges may be in each other's way, as in a deadlock or where connections are few. */
  private void noteFailure(int index, Throwable error) {
    if (step.scope().isDoomed()) {
      return;
    }
    if (beganInParallel
        && error instanceof FlowException known
        && known.isPassing()
        && triedAgain.add(index)) {
      atOnce = 1;
      waiting.add(index);
      String warning =
          "Range %s has failed, so the rest go one by one: %s".formatted(index + 1, known.reason());
      host.run().engine().log(LogLevel.WARN, step.node().label(), warning, host.run().trace());
    } else if (failed == null || index < failed.index()) {
      failed = new Failed(index, error);
    }
  }

  private void countRowsCopiedElsewhere(long rows) {
    Run run = host.run();
    step.node().gauges().madeRowsElsewhere(run.trace(), rows);
    StepRanges.sinkOf(step.node())
        .ifPresent(sink -> sink.gauges().madeRowsElsewhere(run.trace(), rows));
    Launch launch = run.launch();
    if (launch != null) {
      launch.progress().add(step.node().node().info().type(), rows, null);
    }
  }

  private StepFailure explain(Failed range, RangeMarks.Standing standing) {
    String text =
        "That was in range %s (%s). %s are committed, and the next run copies the rest."
            .formatted(
                range.index() + 1, assignment.ranges().get(range.index()), standing.inWords());
    return step.node().blame(range.error()).followedBy(step.node().blame(new FlowException(text)));
  }
}
