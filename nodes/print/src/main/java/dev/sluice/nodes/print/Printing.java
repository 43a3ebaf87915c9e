package dev.sluice.nodes.print;

import dev.sluice.api.FlowException;
import dev.sluice.api.Message;
import dev.sluice.api.Scope;
import dev.sluice.api.transaction.StagedFile;
import dev.sluice.api.transaction.StoredSets.Kind;
import dev.sluice.nodes.print.pdf.PrintFile;
import dev.sluice.nodes.print.store.ContentReader;
import dev.sluice.nodes.print.store.DataRecord;
import dev.sluice.nodes.print.store.JobEntry;
import dev.sluice.nodes.print.store.Letter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One pass of {@code paginated-output}: it copies each document's finished pages to its file. */
final class Printing implements AutoCloseable {
  private final PaginatedOutput options;
  private final Message message;
  private final Scope scope;
  private final ContentReader content;
  private final Set<Path> written = new LinkedHashSet<>();
  private @Nullable Target target;
  private long pages;

  private record Target(String name, JobEntry first, StagedFile file, PrintFile pdf) {}

  Printing(PaginatedOutput options, Message message, Scope scope) {
    this.options = options;
    this.message = message;
    this.scope = scope;
    content = new ContentReader(id -> SetIds.find(Kind.CONTENT, id, scope).folder());
  }

  void print(JobEntry entry) {
    Letter letter = content.read(entry.contentSet(), entry.position());
    if (target == null || endsBefore(target, entry)) {
      completeFile();
      target = begin(entry, letter.record());
    }
    try {
      pages += target.pdf().add(letter.pages());
    } catch (IOException e) {
      throw FlowException.io("write", target.name(), e);
    }
  }

  private boolean endsBefore(Target file, JobEntry next) {
    return switch (options.split()) {
      case NONE -> false;
      case RECORD -> true;
      case GROUP -> !file.first().isInGroupOf(next);
    };
  }

  private Target begin(JobEntry entry, DataRecord record) {
    Path path =
        options.path().resolve(message, scope, content.layout(entry.contentSet()).item(record));
    String name = scope.files().display(path);
    if (!written.add(path)) {
      throw new FlowException(
          "%s: %s would be written twice. Put a field that tells the files apart in \"path\", as in out/{{ item.id }}.pdf."
              .formatted(record.place(), name));
    }
    StagedFile file = scope.files().create(path, true);
    return new Target(
        name, entry, file, new PrintFile(file.stream(), options.duplex(), scope.clock().instant()));
  }

  private void completeFile() {
    if (target == null) {
      return;
    }
    try (StagedFile file = target.file()) {
      target.pdf().finish();
      file.complete();
    } catch (IOException e) {
      throw FlowException.io("write", target.name(), e);
    } finally {
      target = null;
    }
  }

  /** Returns the paths of all files. */
  List<Object> finish() {
    completeFile();
    return new ArrayList<>(written.stream().map(scope.files()::display).toList());
  }

  long pages() {
    return pages;
  }

  @Override
  public void close() {
    try (content) {
      if (target != null) {
        target.file().close();
      }
    }
  }
}
