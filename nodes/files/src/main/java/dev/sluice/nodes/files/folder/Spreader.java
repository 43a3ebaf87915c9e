package dev.sluice.nodes.files.folder;

import dev.sluice.api.FlowException;
import dev.sluice.api.cluster.Crew;
import dev.sluice.api.node.Timer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Sends the queued files of a hot folder to a cluster, as many batches at a time as may run. */
final class Spreader {
  /** Long enough for the way through a busy Temporal not to count, which may take a second. */
  private static final long BATCH_MILLIS = 10_000;

  /** The shortest batch that is worth that way is this part of the longest. */
  private static final int SHORTEST_PART = 5;

  private static final int MOST_FILES = 500;
  private static final long MOST_BYTES = 16 << 20;

  /** The first files tell little of how long the others take. */
  private static final int FASTEST_GROWTH = 8;

  private final HotFolder folder;
  private final Crew crew;
  private final Inventory inventory;
  private final Intake intake;
  private final Lookout lookout;
  private final Map<Arrival, Timer> underWay = new HashMap<>();

  // The bounds of the next batch, by how long the last one took.
  private long fewestFiles;
  private long mostFiles = 1;

  Spreader(HotFolder folder, Crew crew, Inventory inventory, Intake intake, Lookout lookout) {
    this.folder = folder;
    this.crew = crew;
    this.inventory = inventory;
    this.intake = intake;
    this.lookout = lookout;
  }

  /** Returns whether the next file has to run here, as no text can name it to another process. */
  boolean sendWhatFits() {
    for (Arrival next = inventory.peek();
        next != null && underWay.size() < lookout.concurrency();
        next = inventory.peek()) {
      if (!next.hasSpellableName()) {
        return true;
      }
      List<Arrival> batch = takeBatch();
      underWay.put(
          next,
          crew.sendBatch(
              Batch.ticketFor(batch, folder),
              answer -> ended(batch, Batch.Report.of(answer)),
              error -> failed(batch, error)));
    }
    return false;
  }

  private List<Arrival> takeBatch() {
    long size = nextSize();
    List<Arrival> batch = new ArrayList<>();
    long bytes = 0;
    for (Arrival next = inventory.peek(); next != null; next = inventory.peek()) {
      bytes += next.stamp().size();
      boolean fits = batch.size() < size && bytes <= MOST_BYTES;
      if (!batch.isEmpty() && !(fits && next.hasSpellableName())) {
        break;
      }
      inventory.begin(next);
      batch.add(next);
    }
    return batch;
  }

  /** Batches shrink with the queue, so that all processes finish at about the same time. */
  private long nextSize() {
    // With few files, it counts more that all processes have some.
    long least = Math.min(fewestFiles, shareOf(inventory.unfinished()));
    return Math.min(mostFiles, Math.max(least, shareOf(inventory.queued())));
  }

  private int shareOf(int files) {
    return 1 + (files - 1) / lookout.concurrency();
  }

  private void ended(List<Arrival> batch, Batch.Report report) {
    underWay.remove(batch.get(0));
    for (Arrival arrival : batch) {
      if (report.left().contains(folder.nameOf(arrival.file()))) {
        intake.retryLater(arrival);
      } else {
        inventory.forget(arrival);
        inventory.finish(arrival, false);
      }
    }
    report.taken().forEach(inventory::markTaken);
    if (report.left().isEmpty()) {
      lookout.succeeded();
      resize(batch.size() * BATCH_MILLIS / Math.max(1, report.millis()));
    }
    intake.advance();
  }

  /** Takes how many files would have made the last batch as long as it may be. */
  private void resize(long fitting) {
    long limit = Math.min(MOST_FILES, mostFiles * FASTEST_GROWTH);
    fewestFiles = fitting / SHORTEST_PART;
    mostFiles = Math.max(1, Math.min(fitting, limit));
  }

  private void failed(List<Arrival> batch, FlowException error) {
    underWay.remove(batch.get(0));
    lookout.troubled(error);
    batch.forEach(intake::retryLater);
  }

  void recall() {
    underWay.values().forEach(Timer::cancel);
  }
}
