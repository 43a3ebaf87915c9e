package dev.sluice.engine.commit;

import dev.sluice.api.FlowException;
import dev.sluice.api.ProjectFolder;
import dev.sluice.engine.files.Intent;
import dev.sluice.engine.files.JournalFiles;
import dev.sluice.engine.files.JournalRows;
import dev.sluice.engine.files.Journals;
import dev.sluice.engine.files.Recovery;
import dev.sluice.engine.files.Settlement;
import dev.sluice.engine.orders.NotNow;
import dev.sluice.engine.state.Claims;
import dev.sluice.engine.state.EventStore;
import dev.sluice.engine.state.MarkStore;
import dev.sluice.engine.state.Pending;
import dev.sluice.engine.state.StateDatabase;
import dev.sluice.engine.state.StatePlace;
import dev.sluice.jdbc.Connections;
import dev.sluice.jdbc.Receipts;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A project's progress: its marks, the claims on them, and the runs that were cut off. */
public final class Bookkeeper implements AutoCloseable {

  private static final String RECOVERY = "recovery";
  private static final Duration LONGEST_RECOVERY = Duration.ofMinutes(5);

  private final Journals journals;
  private final StateDatabase state;
  private final MarkStore marks;
  private final EventStore events;
  private final Claims claims;
  private final Connections connections;
  private final ProjectFolder files;

  public Bookkeeper(
      Path stateFolder, StatePlace.Seat seat, Connections connections, ProjectFolder files) {
    this.files = files;
    this.state = seat.database();
    this.claims = seat.claims();
    Path folder = stateFolder.resolve("journal");
    this.journals =
        seat.isShared() ? new JournalRows(state, claims, folder) : new JournalFiles(folder);
    this.marks = new MarkStore(state);
    this.events = new EventStore(state);
    this.connections = connections;
  }

  public EventStore events() {
    return events;
  }

  /** Stores all that a commit has for the state database, or none of it. Blocks. */
  void store(Pending pending) {
    if (pending.marks().isEmpty() && pending.post().isEmpty()) {
      return;
    }
    state.transaction(
        () -> {
          marks.save(pending.marks());
          events.apply(pending);
        });
    events.announce(pending.post());
  }

  public Claims claims() {
    return claims;
  }

  public MarkStore marks() {
    return marks;
  }

  /**
   * Takes a claim, once every commit under it that was cut off is settled. Blocks.
   *
   * @param busy the error if another holder keeps it for longer than the patience
   * @param whileWaiting throws to give up
   */
  public Claims.Claim claim(String name, Duration patience, String busy, Runnable whileWaiting) {
    return settled(claims.take(name, patience, whileWaiting), Set.of(name), busy);
  }

  /** Like {@link #claim}, for several at once and without patience. */
  public Claims.Claim claimAll(Set<String> names, String busy) {
    return settled(claims.tryToTake(names), names, busy);
  }

  private Claims.Claim settled(Optional<Claims.Claim> taken, Set<String> names, String busy) {
    Claims.Claim claim = taken.orElseThrow(() -> new NotNow(busy));
    try {
      settle(names);
      return claim;
    } catch (RuntimeException e) {
      claim.close();
      throw e;
    }
  }

  /** Throws unless all commits under some claims are settled. Blocks. */
  public void settle(Set<String> names) {
    for (Recovery.Unsettled left : recover()) {
      if (left.claims().stream().anyMatch(names::contains)) {
        throw new NotNow(left.reason());
      }
    }
  }

  /** Finishes or undoes the work of dead processes, and of commits whose answer was lost. */
  public List<Recovery.Unsettled> recover() {
    if (journals.candidates().isEmpty()) {
      return List.of();
    }
    // Otherwise a journal that another process is settling would look like that of a living run.
    try (Claims.Claim unused =
        claims
            .take(RECOVERY, LONGEST_RECOVERY, () -> {})
            .orElseThrow(
                () -> FlowException.passing("Another process is still recovering runs.", null))) {
      InDatabases settlement = new InDatabases();
      List<Recovery.Unsettled> left = Recovery.recoverAll(journals, settlement, files);
      if (left.isEmpty() && !settlement.toForget.isEmpty()) {
        state.write(settlement.toForget);
      }
      return left;
    }
  }

  /** Whether a process can be taken for dead while its sessions live. */
  boolean isShared() {
    return journals instanceof JournalRows;
  }

  public Journals journals() {
    return journals;
  }

  Connections connections() {
    return connections;
  }

  @Override
  public void close() {
    claims.close();
  }

  private final class InDatabases implements Settlement {
    final List<StateDatabase.Write> toForget = new ArrayList<>();

    @Override
    public Optional<String> find(Intent.Receipt receipt) {
      if (isShared()) {
        receipts(receipt).endWriter(receipt.id());
      }
      return receipts(receipt).find(receipt.id());
    }

    @Override
    public void apply(String text) {
      Pending pending = Pending.read(text);
      store(pending);
      if (pending.mustBeRemembered()) {
        toForget.add(EventStore.forget(pending));
      }
    }

    @Override
    public void remove(Intent.Receipt receipt) {
      receipts(receipt).remove(receipt.id());
    }

    private Receipts receipts(Intent.Receipt receipt) {
      if (!connections.address(receipt.connection()).equals(receipt.address())) {
        throw new FlowException(
            "its receipt is at %s, which connection \"%s\" no longer names. Run once with the settings of that time."
                .formatted(receipt.address(), receipt.connection()));
      }
      return connections.receipts(receipt.connection());
    }
  }
}
