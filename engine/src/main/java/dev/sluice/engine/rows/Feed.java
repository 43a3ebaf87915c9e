package dev.sluice.engine.rows;

import dev.sluice.api.FlowException;
import dev.sluice.api.rows.Batch;
import dev.sluice.api.rows.Column;
import dev.sluice.api.rows.RowSource;
import dev.sluice.api.rows.Rows;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One source and its readers. A batch goes to the spool only if a reader is left who has yet to see
 * it, so a single reader streams at no cost.
 */
final class Feed {
  private final RowSource source;
  private final RowsOwner owner;
  private final AtomicInteger readers = new AtomicInteger();

  /** The most rows that any reading of the same input has come to. */
  private final AtomicLong furthest;

  private final AtomicLong count = new AtomicLong();
  private volatile boolean started;
  private @Nullable List<Column> columns;
  private @Nullable Spool spool;
  private @Nullable FlowException failure;
  private boolean sourceClosed;

  /** A reader's place in the spool. Past its end lies the source. */
  static final class Cursor {
    private volatile int position;
  }

  Feed(RowSource source, RowsOwner owner) {
    this(source, owner, new AtomicLong());
  }

  private Feed(RowSource source, RowsOwner owner, AtomicLong furthest) {
    this.source = source;
    this.owner = owner;
    this.furthest = furthest;
  }

  Cursor join(@Nullable Cursor at) {
    readers.incrementAndGet();
    Cursor cursor = new Cursor();
    cursor.position = at == null ? 0 : at.position;
    return cursor;
  }

  synchronized void leave() {
    if (readers.decrementAndGet() > 0) {
      return;
    }
    try {
      closeSource();
    } finally {
      if (spool != null) {
        spool.close();
      }
    }
  }

  synchronized List<Column> columns() {
    if (columns == null) {
      columns = fromSource(source::columns);
    }
    return columns;
  }

  synchronized @Nullable Batch next(Cursor cursor) {
    if (spool != null && cursor.position < spool.size()) {
      owner.produced(0, source);
      int position = cursor.position;
      cursor.position = position + 1;
      return spool.get(position);
    }
    Batch batch = pull(readers.get() > 1);
    cursor.position = spool == null ? 0 : spool.size();
    return batch;
  }

  /** Moves all that is left to the spool. */
  synchronized void drain() {
    while (!sourceClosed) {
      pull(true);
    }
  }

  private @Nullable Batch pull(boolean keep) {
    if (sourceClosed && failure == null) {
      return null;
    }
    columns();
    started = true;
    return fromSource(
        () -> {
          long start = System.nanoTime();
          Batch batch = source.next();
          owner.pulled(System.nanoTime() - start);
          if (batch == null) {
            closeSource();
            return null;
          }
          count(batch.size());
          if (keep) {
            spool().add(batch);
          }
          return batch;
        });
  }

  /** A failure sticks, so that no other reader mistakes it for the end. */
  private <T extends @Nullable Object> T fromSource(Supplier<T> call) {
    if (failure != null) {
      throw failure;
    }
    try {
      return call.get();
    } catch (RuntimeException e) {
      FlowException blamed = owner.blame(e);
      failure = blamed;
      try {
        closeSource();
      } catch (RuntimeException closing) {
        blamed.addSuppressed(closing);
      }
      throw blamed;
    }
  }

  private Spool spool() {
    if (spool == null) {
      spool = new Spool(owner.spoolFolder());
    }
    return spool;
  }

  private boolean isUntouched() {
    return !started && readers.get() == 1;
  }

  synchronized <T> Optional<T> origin(Class<T> kind) {
    return isUntouched() ? fromSource(() -> source.origin(kind)) : Optional.empty();
  }

  Optional<Feed> again() {
    return isUntouched()
        ? source.again().map(second -> new Feed(second, owner, furthest))
        : Optional.empty();
  }

  boolean isText() {
    return source.isText();
  }

  OptionalDouble progress() {
    return source.progress();
  }

  /** A row counts once, however often its input is read. */
  void count(long rows) {
    long reached = count.addAndGet(rows);
    long before = furthest.getAndAccumulate(reached, Math::max);
    owner.produced(Math.max(0, reached - before), source);
  }

  void delivered() {
    source.delivered();
    source.input().ifPresent(Rows::delivered);
  }

  synchronized void skip() {
    if (!sourceClosed) {
      started = true;
      fromSource(
          () -> {
            source.skip();
            closeSource();
            return source;
          });
    }
  }

  private void closeSource() {
    if (!sourceClosed) {
      sourceClosed = true;
      source.close();
    }
  }
}
