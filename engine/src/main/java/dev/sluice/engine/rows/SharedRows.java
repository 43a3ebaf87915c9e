package dev.sluice.engine.rows;

import dev.sluice.api.FlowException;
import dev.sluice.api.rows.Batch;
import dev.sluice.api.rows.Column;
import dev.sluice.api.rows.ObjectRows;
import dev.sluice.api.rows.RowSource;
import dev.sluice.api.rows.Rows;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** One reader of a {@link Feed}. */
public final class SharedRows implements Rows {
  private static final long MAX_ARRAY_BYTES = 256L << 20;

  /** What an object's entry takes beyond its value. */
  private static final long ENTRY_BYTES = 48;

  private final Feed feed;
  private final Feed.Cursor cursor;
  private final RowsOwner owner;
  private final AtomicBoolean closed = new AtomicBoolean();
  private volatile boolean ended;

  /** Whether other rows are worked out from these. They are delivered when those are. */
  private volatile boolean feedsOthers;

  private volatile @Nullable List<Object> array;

  private SharedRows(Feed feed, Feed.@Nullable Cursor at, RowsOwner owner) {
    this.feed = feed;
    this.cursor = feed.join(at);
    this.owner = owner;
  }

  public static SharedRows of(RowSource source, RowsOwner owner) {
    if (source.input().orElse(null) instanceof SharedRows input) {
      input.feedsOthers = true;
    }
    return open(new Feed(source, owner), null, owner);
  }

  private static SharedRows open(Feed feed, Feed.@Nullable Cursor at, RowsOwner owner) {
    SharedRows rows = new SharedRows(feed, at, owner);
    owner.opened(rows);
    return rows;
  }

  @Override
  public List<Column> columns() {
    return feed.columns();
  }

  @Override
  public @Nullable Batch next() {
    if (ended) {
      return null;
    }
    requireOpen();
    array = null;
    Batch batch = feed.next(cursor);
    if (batch == null) {
      ended = true;
      close();
      if (!feedsOthers) {
        delivered();
      }
    }
    return batch;
  }

  @Override
  public <T> Optional<T> origin(Class<T> kind) {
    return closed.get() ? Optional.empty() : feed.origin(kind);
  }

  @Override
  public boolean isText() {
    return feed.isText();
  }

  @Override
  public OptionalDouble progress() {
    return feed.progress();
  }

  @Override
  public void countTakenOver(long rows) {
    feed.count(rows);
  }

  @Override
  public Rows fork() {
    requireOpen();
    Optional<Feed> again = feed.again();
    return again.isPresent() ? open(again.get(), null, owner) : open(feed, cursor, owner);
  }

  @Override
  public void spool() {
    feed.drain();
  }

  @Override
  public List<Object> toList() {
    List<Object> known = array;
    if (known == null) {
      known = peek(Integer.MAX_VALUE);
      array = known;
      delivered();
    }
    return known;
  }

  @Override
  public List<Object> peek(int count) {
    requireOpen();
    List<Column> columns = columns();
    List<Object> objects = new ArrayList<>();
    Feed.Cursor ahead = feed.join(cursor);
    try {
      long bytes = 0;
      Batch batch;
      while (objects.size() < count && (batch = feed.next(ahead)) != null) {
        bytes += batch.weight() + ENTRY_BYTES * batch.size() * columns.size();
        if (bytes > MAX_ARRAY_BYTES) {
          throw tooMany(objects.size());
        }
        for (int i = 0; i < batch.size() && objects.size() < count; i++) {
          objects.add(ObjectRows.toObject(columns, batch.row(i)));
        }
      }
      return objects;
    } finally {
      feed.leave();
    }
  }

  private static FlowException tooMany(int count) {
    return new FlowException(
        String.format(
            Locale.ROOT,
            "This step needs the rows as one array, which may take %d MiB, and they pass that at row %,d."
                + " Select fewer rows, or go through them with for-each.",
            MAX_ARRAY_BYTES >> 20,
            count));
  }

  private void requireOpen() {
    if (closed.get()) {
      throw new FlowException(
          "These rows have already been read. Copy them before the first step that reads them.");
    }
  }

  @Override
  public void delivered() {
    feed.delivered();
  }

  @Override
  public void skip() {
    feed.skip();
  }

  public boolean isClosed() {
    return closed.get();
  }

  @Override
  public void close() {
    if (closed.compareAndSet(false, true)) {
      array = null;
      owner.closed(this);
      feed.leave();
    }
  }
}
