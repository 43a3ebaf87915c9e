package dev.sluice.nodes.control;

import dev.sluice.api.FlowException;
import dev.sluice.api.Message;
import dev.sluice.api.node.Delivery;
import dev.sluice.api.node.Iterations;
import dev.sluice.api.option.FilePath;
import dev.sluice.api.rows.Batch;
import dev.sluice.api.rows.Column;
import dev.sluice.api.rows.ObjectRows;
import dev.sluice.api.rows.Rows;
import dev.sluice.api.transaction.RunFiles;
import dev.sluice.api.transaction.RunGlobs;
import dev.sluice.api.value.FileFacts;
import dev.sluice.api.value.Values;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One message's way through a {@link ForEach}. */
final class Loop {
  private final ForEach options;
  private final Message message;
  private final Delivery delivery;
  private final Iterations iterations;
  private Iterator<?> elements = Collections.emptyIterator();
  private @Nullable Rows moreRows;
  private boolean fetching;
  private int running;

  Loop(ForEach options, Message message, Delivery delivery) {
    this.options = options;
    this.message = message;
    this.delivery = delivery;
    this.iterations = new Iterations(delivery, options.steps(), options.onError(), commitsEach());
  }

  void start() {
    FilePath files = options.files();
    if (files != null) {
      iterations.whenUndone(this::spare);
      fetch(() -> describe(files.matches(message, delivery)));
    } else if (message.payload() instanceof Rows rows && options.over().isRoot()) {
      moreRows = rows;
      fetch(() -> firstBatch(rows));
    } else if (message.payload() instanceof Rows) {
      fetch(this::selected);
    } else {
      proceedWith(selected());
    }
  }

  private List<?> selected() {
    Object selected = options.over().select(Values.plain(message.payload()));
    if (selected == null) {
      throw new FlowException(
          "There is nothing to loop over. Give the step rows or an array, or point \"over\" at one.");
    }
    return Values.elements(selected);
  }

  private List<?> describe(List<Path> files) {
    RunFiles disk = delivery.files();
    List<Object> described = new ArrayList<>();
    for (Path file : files) {
      try {
        long size = disk.size(file);
        Optional<Path> real = disk.onDisk(file);
        Instant modified =
            real.isPresent()
                ? Files.getLastModifiedTime(real.get()).toInstant()
                : delivery.clock().instant();
        described.add(
            FileFacts.of(
                file, size, OffsetDateTime.ofInstant(modified, delivery.clock().getZone())));
      } catch (IOException e) {
        throw FlowException.io("read", disk.display(file), e);
      }
    }
    return described;
  }

  private void spare(@Nullable Object element) {
    if (element instanceof Map<?, ?> file && file.get("path") instanceof String path) {
      delivery.service(RunGlobs.class).spare(delivery.files().resolve(path));
    }
  }

  private List<?> firstBatch(Rows rows) {
    if (commitsEach()) {
      // An open cursor would hold locks that the iterations' commits wait for.
      rows.spool();
    }
    return nextBatch(rows);
  }

  private List<?> nextBatch(Rows rows) {
    List<Column> columns = rows.columns();
    Batch batch = rows.next();
    List<Object> objects = new ArrayList<>();
    for (int i = 0; batch != null && i < batch.size(); i++) {
      objects.add(ObjectRows.toObject(columns, batch.row(i)));
    }
    return objects;
  }

  private void fetch(Supplier<List<?>> source) {
    fetching = true;
    delivery.blocking(source, this::proceedWith);
  }

  private void proceedWith(List<?> fetched) {
    fetching = false;
    elements = fetched.iterator();
    if (fetched.isEmpty()) {
      moreRows = null;
    }
    proceed();
  }

  private void proceed() {
    while (running < options.parallel() && elements.hasNext()) {
      begin(elements.next());
    }
    if (fetching || running == options.parallel()) {
      return;
    }
    Rows rows = moreRows;
    if (rows != null) {
      fetch(() -> nextBatch(rows));
    } else if (running == 0) {
      delivery.finish(message.setPayload(iterations.summary()));
    }
  }

  private void begin(@Nullable Object element) {
    running++;
    iterations.begin(element, this::messageFor, this::ended);
  }

  private void ended() {
    running--;
    proceed();
  }

  private Message messageFor(@Nullable Object element) {
    if (options.files() != null && element instanceof Map<?, ?> file) {
      return message.copyWith(file.get("path")).set("file", file);
    }
    return message.copyWith(element);
  }

  private boolean commitsEach() {
    return options.transaction() == ForEach.Commits.EACH;
  }
}
