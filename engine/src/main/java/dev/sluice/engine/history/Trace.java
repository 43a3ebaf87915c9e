package dev.sluice.engine.history;

import dev.sluice.api.LogLevel;
import dev.sluice.engine.secrets.Secrets;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One run of the history while it goes on: all that follows from one trigger event, be it in a
 * {@code catch} node or after a delay. It ends when its last holder lets go. One in which no
 * message moves and nothing fails is no run. Any thread may call it.
 */
public final class Trace {
  private static final int LONGEST_LINE = 2000;

  /** A loop may call a flow with a new token each time, and must not slow down. */
  private static final int LATE_SECRETS = 64;

  private final Recorder recorder;
  private final Start start;
  private final long startMillis;
  private final long startNanos = System.nanoTime();

  private volatile boolean begun;
  private volatile List<String> lateSecrets = List.of();
  private boolean detailed;
  private boolean recorded;
  private boolean discarded;
  private boolean reported;
  private boolean failing;
  private int holders = 1;
  private RunStatus status = RunStatus.RUNNING;
  private long endNanos;

  private @Nullable String id;
  private @Nullable String retryOf;
  private @Nullable String subject;
  private @Nullable Object sample;
  private @Nullable HeldInput input;
  private RunRecord.@Nullable Failure failure;
  private @Nullable String storedBy;
  private @Nullable Map<NodeMeter, StepTally> steps;
  private @Nullable Excerpts excerpts;

  /**
   * What is known when a run begins.
   *
   * @param everyRun false where runs may come at the rate of messages, so that a sample must do
   */
  public record Start(
      FlowMeter flow,
      String file,
      String kind,
      Map<String, Object> parameters,
      Secrets secrets,
      boolean everyRun) {}

  Trace(Recorder recorder, Start start) {
    this.recorder = recorder;
    this.start = start;
    this.startMillis = recorder.millis();
  }

  /** Says that a message moves. Further calls cost next to nothing. */
  public void begin() {
    if (!begun) {
      beginOnce();
    }
  }

  private synchronized void beginOnce() {
    if (begun) {
      return;
    }
    recorded = start.flow.began(startMillis, start.everyRun) && recorder.backlog().hasRoom();
    detailed = recorded || start.flow.isWary(startMillis);
    begun = true;
    if (recorded) {
      id();
      recorder.began(this);
    }
  }

  public boolean hasBegun() {
    return begun;
  }

  /** Whether its steps and first message are wanted. Ask after {@link #begin}. */
  public boolean isDetailed() {
    return detailed;
  }

  /** Adds a holder, unless it has ended. */
  public synchronized boolean join() {
    if (holders == 0) {
      return false;
    }
    holders++;
    return true;
  }

  /** Notes how it has gone wrong. The first error counts. */
  public synchronized void fail(RunStatus ending, RunRecord.Failure error) {
    if (failure == null && holders > 0) {
      failure = error;
      status = ending;
    }
  }

  /**
   * For the failure of a message that a broker has sent. If that comes again, a retry would repeat
   * it. Otherwise the history is all that has it, however many runs fail.
   */
  public synchronized void settleWithSender(boolean comesAgain) {
    if (comesAgain) {
      input().drop();
    } else {
      begin();
      recorded = true;
    }
  }

  /** Leaves it out of history and counts, unless it fails: other runs stand for its work. */
  public synchronized void discard() {
    discarded = true;
  }

  public synchronized void release() {
    if (--holders > 0 || (!begun && failure == null)) {
      return;
    }
    begin();
    endNanos = System.nanoTime();
    long endMillis = startMillis + (endNanos - startNanos) / 1_000_000;
    discarded &= failure == null;
    if (failure == null) {
      status = RunStatus.SUCCEEDED;
    } else {
      recorded = recorded || (start.flow.admitsFailure(endMillis) && recorder.backlog().hasRoom());
    }
    if (input != null && !isWorthStoring(input)) {
      input.drop();
    }
    if (discarded) {
      start.flow.discarded();
    } else {
      start.flow.ended(status, endMillis, endNanos - startNanos);
    }
    recorder.ended(recorded ? this : null);
  }

  private boolean isWorthStoring(HeldInput held) {
    return failure != null && recorded && recorder.backlog().admitInput(held.bytesInMemory());
  }

  public synchronized String id() {
    if (id == null) {
      id = RunIds.next(startMillis);
    }
    return id;
  }

  /** Makes it the repetition of a run, under the id that was promised. Comes before all else. */
  public synchronized void repeat(String earlier, String promisedId) {
    retryOf = earlier;
    id = promisedId;
  }

  public synchronized void describe(@Nullable String what) {
    subject = what;
  }

  /** Takes a sample of the first payload, which must not be changing. */
  public void sample(@Nullable Object payload) {
    Object taken = Sample.of(payload, start.secrets);
    synchronized (this) {
      sample = taken;
    }
  }

  /** Gives what a retry needs. It is asked for on another thread, and only if it is stored. */
  public synchronized void keep(Supplier<KeptInput> source) {
    input().hold(source);
    if (holders == 0 && recorded) {
      recorder.ended(this);
    }
  }

  /** Made on first use, as most runs at the rate of messages keep none. */
  public synchronized HeldInput input() {
    if (input == null) {
      input = new HeldInput();
    }
    return input;
  }

  /** Blocks until its record and an input are on the disk, and throws if they cannot be. */
  public void store(KeptInput whole) {
    recorder.store(this, whole);
  }

  /** Notes what has stored data that a retry would store again. */
  public synchronized void stored(String by) {
    storedBy = storedBy == null ? by : storedBy;
  }

  /** Like {@link #stored}, for a commit. Those that deal with a failure do not count. */
  public synchronized void committed(String which) {
    if (!failing) {
      stored(which);
    }
  }

  /** Says whether an error is on its way to fail it. */
  public synchronized void setFailing(boolean now) {
    failing = now;
  }

  public synchronized StepTally tally(NodeMeter node, String label) {
    if (steps == null) {
      steps = new LinkedHashMap<>();
    }
    StepTally tally = steps.get(node);
    if (tally == null) {
      tally = new StepTally(node, label);
      steps.put(node, tally);
    }
    return tally;
  }

  /** Keeps a line, whose secrets are hidden already. */
  public synchronized void log(LogLevel level, String source, String text) {
    String kept =
        text.length() <= LONGEST_LINE ? text : Sample.ofText(text, LONGEST_LINE, secrets());
    excerpts()
        .add(new RunDetails.LogEntry(Instant.ofEpochMilli(recorder.millis()), level, source, kept));
  }

  public synchronized void wrote(Collection<Path> files) {
    files.forEach(file -> excerpts().add(file));
  }

  private Excerpts excerpts() {
    if (excerpts == null) {
      excerpts = new Excerpts();
    }
    return excerpts;
  }

  public Start start() {
    return start;
  }

  public Secrets secrets() {
    return start.secrets.with(lateSecrets);
  }

  /** Hides secrets that it did not begin with, such as a called flow's parameters. */
  public synchronized void hideToo(List<String> secrets) {
    lateSecrets =
        Stream.concat(secrets.stream(), lateSecrets.stream())
            .distinct()
            .limit(LATE_SECRETS)
            .toList();
  }

  /** Whether it has stored data that a retry would store again. */
  public synchronized boolean hasStored() {
    return storedBy != null;
  }

  synchronized boolean isOver() {
    return holders == 0;
  }

  synchronized boolean isDiscarded() {
    return discarded && holders == 0;
  }

  /** True the first time. Its record is written again when its event is set aside. */
  synchronized boolean reportOnce() {
    boolean first = !reported;
    reported = true;
    return first;
  }

  synchronized boolean hasSample() {
    return sample != null;
  }

  /** Changes whenever its record does, times apart. */
  synchronized long progress() {
    long lines = excerpts == null ? 0 : excerpts.lines();
    return lines + tallies().stream().mapToLong(StepTally::progress).sum();
  }

  private Collection<StepTally> tallies() {
    return steps == null ? List.of() : steps.values();
  }

  synchronized RunRecord record(@Nullable String profile, @Nullable Instant now) {
    long untilNanos = holders == 0 ? endNanos : System.nanoTime();
    List<RunDetails.StepRecord> stepRecords = new ArrayList<>();
    long rows = 0;
    for (StepTally tally : tallies()) {
      RunDetails.StepRecord step = tally.record(startNanos, untilNanos);
      stepRecords.add(step);
      rows = Math.max(rows, step.rows());
    }
    Excerpts kept = excerpts();
    RunDetails details =
        new RunDetails(
            profile,
            now,
            sample,
            stepRecords,
            kept.log(),
            kept.linesLeftOut(),
            kept.files(),
            kept.filesLeftOut(),
            status == RunStatus.SUCCEEDED ? null : storedBy);
    long tookNanos = untilNanos - startNanos;
    return new RunRecord(
        id(),
        start.flow.name(),
        start.file,
        holders == 0 ? status : RunStatus.RUNNING,
        new RunRecord.Origin(start.kind, subject),
        Sample.ofFields(start.parameters, start.secrets),
        Instant.ofEpochMilli(startMillis),
        holders == 0 ? Instant.ofEpochMilli(startMillis + tookNanos / 1_000_000) : null,
        millis(tookNanos),
        rows,
        failure,
        false,
        retryOf,
        null,
        details);
  }

  /** To the microsecond. */
  static double millis(long nanos) {
    return Math.round(nanos / 1000.0) / 1000.0;
  }
}
