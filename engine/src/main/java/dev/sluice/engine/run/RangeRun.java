package dev.sluice.engine.run;

import dev.sluice.api.FlowException;
import dev.sluice.api.Message;
import dev.sluice.api.node.Nesting;
import dev.sluice.api.node.Outcome;
import dev.sluice.api.progress.Range;
import dev.sluice.engine.graph.LoadedFlow;
import dev.sluice.engine.history.Trace;
import dev.sluice.engine.orders.Order;
import dev.sluice.engine.positions.RangeMarks;
import dev.sluice.engine.state.Claims;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One performance of the order for a range. */
final class RangeRun {
  private final Engine engine;
  private final Order order;
  private final RangeTicket ticket;
  private final RangeMarks marks;
  private final RangeWorker.@Nullable Host host;
  private final CompletableFuture<Interruption> stop = new CompletableFuture<>();

  /** What the scope that copies a range goes by. */
  record Work(Range range, LiveNode source, RangeInput input) {}

  RangeRun(Engine engine, Order order, RangeWorker.@Nullable Host host) {
    this.engine = engine;
    this.order = order;
    this.host = host;
    ticket = RangeTicket.of(order);
    marks = new RangeMarks(engine.surroundings().bookkeeper(), order.flow(), ticket.copy());
  }

  /** Any thread may call this. */
  void stop() {
    stop.complete(Interruption.stop("The copy was stopped."));
  }

  void throwIfStopped() {
    if (stop.isDone()) {
      throw stop.join();
    }
  }

  /** Copies the range unless it is done, and returns its counts. Blocks. */
  Map<String, Long> copy() {
    try (Claims.Claim unused = marks.claim(ticket.index(), this::throwIfStopped)) {
      RangeMarks.Standing standing =
          marks
              .read()
              .filter(stored -> stored.plan().attempt().equals(ticket.attempt()))
              .orElseThrow(
                  () ->
                      new FlowException("The run that ordered this range no longer has the copy."));
      Map<String, Long> earlier = standing.done().get(ticket.index());
      return earlier == null ? run(standing.plan()) : earlier;
    }
  }

  private Map<String, Long> run(RangeMarks.Plan plan) {
    throwIfStopped();
    RangeInput input = RangeInput.open(plan.input(), engine.surroundings(), marks);
    CompletableFuture<Map<String, Long>> counts = new CompletableFuture<>();
    CompletableFuture<Outcome> outcome = new CompletableFuture<>();
    Run run = host != null && host.run().trace().join() ? besideHost(host, input) : alone(input);
    run.liftDeadline();
    RunScope root = run.root();
    root.executor().execute(() -> begin(root, plan, input, counts, outcome));
    FlowException error = outcome.join().error();
    if (error != null) {
      throw error;
    }
    if (!counts.isDone()) {
      throw new FlowException(
          "The rows of a range did not reach write-table. Was the flow changed?");
    }
    return counts.join();
  }

  /** The caller has a hold on the host's trace. */
  private Run besideHost(RangeWorker.Host waiting, RangeInput input) {
    waiting.ranges().add(ticket.index());
    LiveNode source = waiting.source();
    Run beside = waiting.run();
    return new Run(
        source.file(), source.flow(), input.parameters(), beside.launch(), beside.trace());
  }

  /** The run that ordered the range stands for it in the history, and reports its failure. */
  private Run alone(RangeInput input) {
    LoadedFlow loaded = engine.surroundings().flow(order.flow());
    LiveFile file = engine.live(loaded);
    Trace.Start start = Tracing.start(engine, loaded.flow(), "range", input.parameters(), false);
    Trace trace = engine.surroundings().recorder().open(start);
    trace.discard();
    return new Run(file, loaded.flow(), input.parameters(), null, trace);
  }

  /** The work is a nested scope, whose failure neither fails this run nor reaches catch nodes. */
  private void begin(
      RunScope root,
      RangeMarks.Plan plan,
      RangeInput input,
      CompletableFuture<Map<String, Long>> counts,
      CompletableFuture<Outcome> outcome) {
    root.open();
    root.traffic().retain();
    try {
      LiveNode source = host == null ? sourceIn(root.file()) : host.source();
      RunScope work = root.nest(Nesting.SEPARATE, source.label(), outcome::complete);
      Consumer<Map<String, Long>> done =
          written -> {
            work.moves().add(marks.markOfDone(plan, ticket.index(), written));
            counts.complete(written);
          };
      Range range = new Range(ticket.index(), input.terms(), done);
      work.variables().workOn(new Work(range, source, input));
      work.withoutRowsInResult().begin(() -> List.of(source), new Message(input.message()));
      var unused = stop.thenAccept(reason -> work.stop(work.blame(reason)));
    } catch (FlowException e) {
      outcome.complete(new Outcome(null, e));
    } finally {
      root.traffic().release();
    }
  }

  private LiveNode sourceIn(LiveFile file) {
    return file.node(order.node()).stream()
        .filter(node -> StepRanges.sinkOf(node).isPresent())
        .findFirst()
        .orElseThrow(
            () -> new FlowException("The flow no longer has the copy that this range is of."));
  }
}
