package dev.sluice.nodes.files.folder;

import dev.sluice.api.FlowException;
import dev.sluice.api.cluster.Distributor;
import dev.sluice.api.node.NodeContext;
import dev.sluice.api.node.Outage;
import dev.sluice.api.progress.Ledger;
import dev.sluice.api.value.Records;
import dev.sluice.api.value.Values;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Some files that a cluster's leader has sent to this process. They run one after the other, under
 * claims on their names.
 */
final class Batch implements Intake.Feeder {
  private final HotFolder folder;
  private final NodeContext context;
  private final Distributor.Reply reply;
  private final Outage outage;

  /** The {@linkplain Stamp#mark version} of each file, by its name. */
  private final Map<String, Object> files;

  private final Ledger ledger;
  private final Inventory inventory;
  private final Intake intake;
  private final long startNanos = System.nanoTime();
  private State state = State.OPENING;

  private enum State {
    /** Waits for the claims on its files. */
    OPENING,
    /** Finds out which files are still as the leader saw them. */
    LOOKING,
    /** Those are in the inventory's queue, or under way. */
    QUEUED,
    ENDED
  }

  /**
   * What became of a batch.
   *
   * @param left the files that are still to do
   * @param taken the marks of those that stay in the folder
   */
  record Report(List<?> left, Map<String, Object> taken, long millis) {
    static Report of(Map<String, Object> fields) {
      return new Report(
          Values.elements(fields.get("left")),
          Values.object((Map<?, ?>) Objects.requireNonNull(fields.get("taken"))),
          (Long) Objects.requireNonNull(fields.get("millis")));
    }
  }

  static Map<String, Object> ticketFor(List<Arrival> batch, HotFolder folder) {
    Map<String, Object> ticket = new LinkedHashMap<>();
    batch.forEach(arrival -> ticket.put(folder.nameOf(arrival.file()), arrival.stamp().mark()));
    return ticket;
  }

  Batch(
      HotFolder folder,
      NodeContext context,
      Outage outage,
      Ledger whole,
      Map<String, Object> ticket,
      Distributor.Reply reply) {
    this.folder = folder;
    this.context = context;
    this.reply = reply;
    this.outage = outage;
    this.files = ticket;
    this.ledger = whole.part(ticket.keySet());
    this.inventory = new Inventory(folder);
    this.intake = new Intake(folder, context, ledger, inventory, this);
  }

  void start() {
    intake.open();
  }

  @Override
  public int concurrency() {
    return 1;
  }

  /** Only now have the files come back that a dead process had deleted and not committed. */
  @Override
  public void opened() {
    if (state == State.OPENING) {
      state = State.LOOKING;
      context.blocking(this::findUnchanged, this::queue, this::notFound);
    }
  }

  private List<Arrival> findUnchanged() {
    if (!folder.isRemote() && !Files.isDirectory(folder.root())) {
      throw FlowException.passing(
          "This machine has no folder " + folder.root() + ". Mount it on all workers.", null);
    }
    List<Arrival> found = new ArrayList<>();
    files.forEach(
        (name, mark) -> {
          Path file = folder.root().resolve(name).normalize();
          if (folder.covers(file)) {
            Stamp.read(file)
                .filter(stamp -> stamp.mark().equals(mark))
                .ifPresent(stamp -> found.add(new Arrival(file, stamp)));
          }
        });
    return found;
  }

  /** Another process may do better, but otherwise only Temporal would know why all stands still. */
  private void notFound(FlowException error) {
    outage.tell(error.reason());
    notOpened(error);
  }

  private void queue(List<Arrival> found) {
    outage.over("The files of " + folder.display(folder.root()) + " can be read again.");
    if (state == State.LOOKING) {
      state = State.QUEUED;
      found.forEach(inventory::admit);
      intake.advance();
    }
  }

  @Override
  public void notOpened(FlowException error) {
    intake.stop();
    if (state == State.QUEUED) {
      advanced();
    } else if (!hasEnded()) {
      end();
      reply.later(error);
    }
  }

  /** The leader sends what is left again, after a pause. */
  @Override
  public void interrupted(Arrival arrival) {
    intake.stop();
  }

  @Override
  public void advanced() {
    boolean queued = state == State.QUEUED;
    boolean allDone =
        queued && intake.isTaking() && inventory.peek() == null && !inventory.hasBegun();
    if (allDone) {
      intake.stop();
    }
    if (intake.isOver() && !hasEnded()) {
      end();
      long millis = Duration.ofNanos(System.nanoTime() - startNanos).toMillis();
      List<String> left = queued ? inventory.queuedNames() : List.copyOf(files.keySet());
      reply.done(Records.fields(new Report(left, inventory.taken(), millis)));
    }
  }

  private void end() {
    state = State.ENDED;
    ledger.close();
  }

  boolean hasEnded() {
    return state == State.ENDED;
  }

  /** Begins no further file. */
  void stop() {
    intake.stop();
    advanced();
  }
}
