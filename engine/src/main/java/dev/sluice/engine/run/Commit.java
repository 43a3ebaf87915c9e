package dev.sluice.engine.run;

import dev.sluice.api.FlowException;
import dev.sluice.engine.files.FileWork;
import dev.sluice.engine.files.Intent;
import dev.sluice.engine.state.Mark;
import dev.sluice.jdbc.Connections;
import dev.sluice.jdbc.Receipts;
import dev.sluice.jdbc.Session;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One commit point: databases, written files, then Sluice's own state. If it moves progress, a
 * receipt in the last database ties the three together.
 */
final class Commit {

  private final Surroundings surroundings;
  private final List<Enlisted> enlisted;
  private final FileWork files;
  private final Advance advance;

  Commit(Surroundings surroundings, List<Enlisted> enlisted, FileWork files, Advance advance) {
    this.surroundings = surroundings;
    this.enlisted = enlisted;
    this.files = files;
    this.advance = advance;
  }

  /**
   * Blocks until all is durable.
   *
   * @param tidy runs what may fail without changing the outcome
   */
  void perform(Consumer<Runnable> tidy) {
    List<Enlisted> written = enlisted.stream().filter(Enlisted::hasLastingWrites).toList();
    boolean movesProgress =
        !advance.marks().isEmpty() || (!advance.claims().isEmpty() && files.hasChanges());
    if (!movesProgress) {
      performWith(null);
    } else if (written.isEmpty()) {
      performWith(files.hasChanges() ? intent(null, Mark.writeAll(advance.marks())) : null);
    } else if (written.get(written.size() - 1).participant() instanceof Session last
        && connections().keepsReceipts(last.name())) {
      performWithReceipt(last, tidy);
    } else {
      performWith(null);
    }
  }

  private void performWithReceipt(Session session, Consumer<Runnable> tidy) {
    String id = UUID.randomUUID().toString();
    Receipts receipts = connections().receipts(session.name());
    receipts.write(session, id, Mark.writeAll(advance.marks()));
    String address = connections().address(session.name());
    performWith(intent(new Intent.Receipt(session.name(), address, id), ""));
    tidy.accept(() -> receipts.remove(session, id));
  }

  private Intent intent(Intent.@Nullable Receipt receipt, String pending) {
    return new Intent(receipt, pending, List.copyOf(advance.claims()), advance.endsRun());
  }

  private void performWith(@Nullable Intent intent) {
    files.commit(intent, this::commitDatabases, this::saveState);
  }

  private void commitDatabases() {
    List<String> committed = new ArrayList<>();
    for (Enlisted entry : enlisted) {
      boolean wrote = entry.hasLastingWrites();
      try {
        entry.participant().commit();
      } catch (FlowException e) {
        if (committed.isEmpty()) {
          throw e;
        }
        String text = e.getMessage() + " Already committed: " + String.join(", ", committed) + ".";
        throw e.isPassing() ? FlowException.passing(text, e) : new FlowException(text, e);
      }
      if (wrote) {
        committed.add(entry.resource().description());
      }
    }
  }

  private void saveState() {
    if (surroundings.saver().hasUnsaved()) {
      surroundings.saver().flush();
    }
    surroundings.bookkeeper().marks().save(advance.marks());
  }

  private Connections connections() {
    return surroundings.bookkeeper().connections();
  }
}
