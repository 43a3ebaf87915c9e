package dev.sluice.engine.run;

import dev.sluice.api.FlowException;
import dev.sluice.engine.files.Intent;
import dev.sluice.engine.files.Recovery;
import dev.sluice.engine.files.Settlement;
import dev.sluice.engine.state.Claims;
import dev.sluice.engine.state.Mark;
import dev.sluice.engine.state.MarkStore;
import dev.sluice.engine.state.StateDatabase;
import dev.sluice.jdbc.Connections;
import dev.sluice.jdbc.Receipts;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** A project's progress: its marks, the claims on them, and the runs that were cut off. */
public final class Bookkeeper implements AutoCloseable {

  private static final String RECOVERY = "recovery";
  private static final Duration LONGEST_RECOVERY = Duration.ofMinutes(5);

  private final Path journalFolder;
  private final MarkStore marks;
  private final Claims claims;
  private final Connections connections;

  public Bookkeeper(Path stateFolder, StateDatabase state, Connections connections) {
    this.journalFolder = stateFolder.resolve("journal");
    this.marks = new MarkStore(state);
    this.claims = new Claims(stateFolder);
    this.connections = connections;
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
    Claims.Claim claim =
        claims
            .take(name, patience, whileWaiting)
            .orElseThrow(() -> FlowException.passing(busy, null));
    try {
      settle(name);
      return claim;
    } catch (RuntimeException e) {
      claim.close();
      throw e;
    }
  }

  /** Throws unless all commits under a claim are settled. Blocks. */
  void settle(String claim) {
    for (Recovery.Unsettled left : recover()) {
      if (left.claims().contains(claim)) {
        throw FlowException.passing(left.reason(), null);
      }
    }
  }

  /** Finishes or undoes the work of dead processes, and of commits whose answer was lost. */
  List<Recovery.Unsettled> recover() {
    if (Recovery.journalsIn(journalFolder).isEmpty()) {
      return List.of();
    }
    // Otherwise a journal that another process is settling would look like that of a living run.
    try (Claims.Claim unused =
        claims
            .take(RECOVERY, LONGEST_RECOVERY, () -> {})
            .orElseThrow(
                () -> FlowException.passing("Another process is still recovering runs.", null))) {
      return Recovery.recoverAll(journalFolder, new InDatabases());
    }
  }

  Path journalFolder() {
    return journalFolder;
  }

  Connections connections() {
    return connections;
  }

  @Override
  public void close() {
    claims.close();
  }

  private final class InDatabases implements Settlement {

    @Override
    public Optional<String> find(Intent.Receipt receipt) {
      return receipts(receipt).find(receipt.id());
    }

    @Override
    public void apply(String pending) {
      marks.save(Mark.readAll(pending));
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
