package dev.sluice.engine.history;

import dev.sluice.api.Daemons;
import dev.sluice.api.FlowException;
import dev.sluice.api.Message;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Writes traces to the journal, on a thread of its own: at once after a quiet spell, and five times
 * a second while runs keep coming. No run waits for it, or fails because of it.
 */
public final class Recorder {
  private static final Duration BETWEEN_WRITES = Duration.ofMillis(200);

  /** From this age on, a run's progress and input are stored, in case its process dies. */
  private static final long LONG_RUN_MILLIS = 1000;

  /** Runs that begin in greater numbers are mostly brief, and so are written only once. */
  private static final int CROWD = 20;

  private final History.Setup setup;
  private final HistoryJournal journal;
  private final InputStore inputs;
  private final Listener listener;
  private final Meters meters = new Meters();
  private final Queue<Trace> begun = new ConcurrentLinkedQueue<>();
  private final Unwritten ended = new Unwritten();
  private final AtomicBoolean writerRuns = new AtomicBoolean();
  private volatile boolean changed;

  private final Map<Trace, Written> running = new HashMap<>();
  private @Nullable String trouble;
  private JournalFile.Fill fill = JournalFile.Fill.SMALL;
  private boolean closed;

  /** Is called by whichever thread writes. */
  interface Listener {
    void failed(RunRecord run);

    void appended();

    /** Asks for the journal to be emptied. */
    void journalIsDue();
  }

  /** What the journal has of a run that goes on. */
  private static final class Written {
    long progress = -1;
    long atMillis;

    Written(long atMillis) {
      this.atMillis = atMillis;
    }
  }

  Recorder(History.Setup setup, HistoryJournal journal, InputStore inputs, Listener listener) {
    this.setup = setup;
    this.journal = journal;
    this.inputs = inputs;
    this.listener = listener;
  }

  /** A trace with the caller as its one holder. */
  public Trace open(Trace.Start start) {
    return new Trace(this, start);
  }

  public Meters meters() {
    return meters;
  }

  Unwritten backlog() {
    return ended;
  }

  long millis() {
    return setup.clock().millis();
  }

  void began(Trace trace) {
    if (setup.records()) {
      begun.add(trace);
      wake();
    }
  }

  /** Takes null for a run that is only counted. */
  void ended(@Nullable Trace trace) {
    if (setup.records()) {
      if (trace != null) {
        ended.add(trace);
      }
      wake();
    }
  }

  private void wake() {
    if (!changed) {
      changed = true;
    }
    if (!writerRuns.get() && writerRuns.compareAndSet(false, true)) {
      Daemons.start("sluice-history", this::writeUntilIdle);
    }
  }

  private void writeUntilIdle() {
    do {
      while (changed || hasWorkLeft()) {
        tryToWrite(/* isIdleTime= */ true);
        LockSupport.parkNanos(BETWEEN_WRITES.toNanos());
      }
      writerRuns.set(false);
    } while (changed && writerRuns.compareAndSet(false, true));
  }

  private synchronized boolean hasWorkLeft() {
    return !closed && (!running.isEmpty() || fill == JournalFile.Fill.LARGE);
  }

  /** Returns when all that has happened so far is in the journal. */
  void flush() {
    tryToWrite(/* isIdleTime= */ false);
  }

  /** Writes one run at once, for a caller who must know that its input outlasts a crash. */
  synchronized void store(Trace trace, KeptInput input) {
    if (!setup.records()) {
      return;
    }
    if (closed) {
      throw new FlowException("The history is closed.");
    }
    if (trace.input().bytesOnDisk() == 0) {
      saveInput(trace, input);
    }
    Entry.Lines lines = new Entry.Lines();
    lines.add(
        trace.record(setup.profile(), setup.now()), journal.owner(), trace.input().bytesOnDisk());
    append(lines);
    inputs.sync(trace.id());
    journal.sync();
  }

  private synchronized void tryToWrite(boolean isIdleTime) {
    changed = false;
    if (closed || !setup.records()) {
      return;
    }
    try {
      write(isIdleTime);
    } catch (RuntimeException | OutOfMemoryError e) {
      warn("Runs are missing from the history.", e);
    }
  }

  private void write(boolean isIdleTime) {
    Entry.Lines lines = new Entry.Lines();
    List<RunRecord> failures = new ArrayList<>();
    List<Trace> over = ended.take();
    if (ended.takeOverflow()) {
      setup.warnings().accept("The history cannot keep up. Some runs are only counted.");
    }
    List<Trace> arrivals = take(begun);
    for (Trace trace : arrivals) {
      if (!trace.isOver()) {
        running.put(trace, new Written(arrivals.size() > CROWD ? millis() : 0));
      }
    }
    for (Trace trace : new LinkedHashSet<>(over)) {
      addEnded(trace, lines, failures);
    }
    running.forEach((trace, written) -> addRunning(trace, written, lines));
    for (FlowMeter flow : meters.flows()) {
      FlowMeter.Counts counts = flow.drain(millis());
      if (counts.runs() > 0) {
        lines.add(counts);
      }
    }
    if (lines.isEmpty()) {
      if (isIdleTime && fill == JournalFile.Fill.LARGE) {
        emptyJournal();
      }
      return;
    }
    try {
      append(lines);
    } finally {
      // A full disk is all the more reason to tell of failures.
      failures.forEach(listener::failed);
    }
  }

  private void append(Entry.Lines lines) {
    fill = journal.append(lines.bytes(), millis());
    listener.appended();
    if (fill == JournalFile.Fill.FULL) {
      emptyJournal();
    }
  }

  private void emptyJournal() {
    fill = JournalFile.Fill.SMALL;
    listener.journalIsDue();
  }

  private static List<Trace> take(Queue<Trace> queue) {
    List<Trace> taken = new ArrayList<>();
    for (int left = queue.size(); left > 0; left--) {
      taken.add(queue.remove());
    }
    return taken;
  }

  private void addEnded(Trace trace, Entry.Lines lines, List<RunRecord> failures) {
    Written before = running.remove(trace);
    if (trace.isDiscarded()) {
      if (before != null && before.progress >= 0) {
        lines.add(new Entry.Discard(trace.id()));
      }
      return;
    }
    keepInput(trace);
    long inputBytes = trace.input().bytesOnDisk();
    RunRecord run = trace.record(setup.profile(), setup.now());
    if (run.status() == RunStatus.SUCCEEDED && inputBytes > 0) {
      inputs.deleteFile(run.id());
      trace.input().stored(0);
      inputBytes = 0;
    }
    lines.add(run, journal.owner(), inputBytes);
    if (run.status() == RunStatus.FAILED && trace.reportOnce()) {
      failures.add(run.amended(run.status(), inputBytes > 0, run.retryOf(), null, run.details()));
    }
  }

  private void addRunning(Trace trace, Written written, Entry.Lines lines) {
    boolean isNew = written.progress < 0;
    if (trace.isOver() || millis() - written.atMillis < LONG_RUN_MILLIS) {
      return;
    }
    written.atMillis = millis();
    long bytesBefore = trace.input().bytesOnDisk();
    if (!isNew && trace.input().isDueWhileRunning()) {
      keepInput(trace);
    }
    long progress = trace.progress();
    if (progress != written.progress || trace.input().bytesOnDisk() != bytesBefore) {
      written.progress = progress;
      RunRecord run = trace.record(setup.profile(), setup.now());
      if (run.status() == RunStatus.RUNNING) {
        lines.add(run, journal.owner(), trace.input().bytesOnDisk());
      }
    }
  }

  private void keepInput(Trace trace) {
    Supplier<KeptInput> source = trace.input().take();
    if (source == null) {
      return;
    }
    try {
      saveInput(trace, source.get());
    } catch (RuntimeException | OutOfMemoryError e) {
      warn("The input of a run of " + trace.start().flow().name() + " is not kept.", e);
    }
  }

  private void saveInput(Trace trace, KeptInput input) {
    if (!trace.hasSample()) {
      trace.sample(input.content().get(Message.PAYLOAD));
    }
    journal.prepare();
    long bytes = inputs.save(trace.id(), input, setup.settings().inputBytes());
    if (bytes > 0) {
      trace.input().stored(bytes);
    }
  }

  private void warn(String consequence, Throwable cause) {
    String warning =
        consequence + " " + (cause instanceof FlowException ? cause.getMessage() : cause);
    if (!warning.equals(trouble)) {
      trouble = warning;
      setup.warnings().accept(warning);
    }
  }

  synchronized void close() {
    flush();
    closed = true;
    running.clear();
  }
}
