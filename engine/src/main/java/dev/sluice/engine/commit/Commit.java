package dev.sluice.engine.commit;

import dev.sluice.api.FlowException;
import dev.sluice.engine.files.FileWork;
import dev.sluice.engine.files.Intent;
import dev.sluice.engine.state.EventStore;
import dev.sluice.engine.state.Pending;
import dev.sluice.engine.state.Post;
import dev.sluice.engine.state.Saver;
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
public final class Commit {

  private final Bookkeeper bookkeeper;
  private final Saver saver;
  private final List<Enlisted> enlisted;
  private final FileWork files;
  private final Advance advance;

  public Commit(
      Bookkeeper bookkeeper,
      Saver saver,
      List<Enlisted> enlisted,
      FileWork files,
      Advance advance) {
    this.bookkeeper = bookkeeper;
    this.saver = saver;
    this.enlisted = enlisted;
    this.files = files;
    this.advance = advance;
  }

  /**
   * Blocks until all is durable.
   *
   * @param tidy runs what may fail without changing the outcome
   */
  public void perform(Consumer<Runnable> tidy) {
    enlisted.forEach(entry -> entry.participant().prepare());
    List<Enlisted> written = enlisted.stream().filter(Enlisted::hasLastingWrites).toList();
    boolean movesProgress =
        advance.changesState() || (!advance.claims().isEmpty() && files.hasChanges());
    if (!movesProgress || (written.isEmpty() && !files.hasChanges())) {
      performWith(null, pending(null));
      return;
    }
    String id = UUID.randomUUID().toString();
    Pending pending = pending(id);
    if (written.isEmpty()) {
      performWith(intent(null, pending.write(), advance.endsRun()), pending);
    } else if (written.get(written.size() - 1).participant() instanceof Session last
        && connections().keepsReceipts(last.name())) {
      performWithReceipt(last, id, tidy);
    } else {
      performWithoutReceipt(id);
    }
  }

  private Pending pending(@Nullable String id) {
    return new Pending(id, advance.marks(), advance.post());
  }

  private void performWithReceipt(Session session, String id, Consumer<Runnable> tidy) {
    Pending pending = pending(id);
    Receipts receipts = connections().receipts(session.name());
    if (bookkeeper.isShared()) {
      receipts.tagWriter(session, id);
    }
    receipts.write(session, id, pending.write());
    String address = connections().address(session.name());
    performWith(
        intent(new Intent.Receipt(session.name(), address, id), "", advance.endsRun()), pending);
    tidy.accept(() -> receipts.remove(session, id));
  }

  /** Recovery cannot ask the database, and events too many are better than events lost. */
  private void performWithoutReceipt(String id) {
    Post published = new Post(advance.post().published(), List.of());
    Pending inAnyCase = new Pending(id, List.of(), published);
    performWith(published.isEmpty() ? null : intent(null, inAnyCase.write(), false), pending(id));
  }

  private Intent intent(Intent.@Nullable Receipt receipt, String pending, boolean endsRun) {
    return new Intent(receipt, pending, List.copyOf(advance.claims()), endsRun);
  }

  private void performWith(@Nullable Intent intent, Pending pending) {
    files.commit(intent, this::commitDatabases, () -> saveState(pending));
    if (pending.mustBeRemembered()) {
      saver.save(new Object(), EventStore.forget(pending));
    }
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

  private void saveState(Pending pending) {
    if (saver.hasUnsaved()) {
      saver.flush();
    }
    bookkeeper.store(pending);
  }

  private Connections connections() {
    return bookkeeper.connections();
  }
}
