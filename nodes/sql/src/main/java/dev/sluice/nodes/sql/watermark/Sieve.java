package dev.sluice.nodes.sql.watermark;

import java.math.BigDecimal;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Tells new rows from those delivered before, and enters them in the bookmark. It serves one read.
 */
final class Sieve {

  /** Clocks differ a little, which is worth no warning. */
  private static final BigDecimal SKEW_SECONDS = BigDecimal.valueOf(60);

  private final Selection selection;
  private final Bookmark bookmark;
  private final Window.Checklist delivered;
  private final Fingerprint current;
  private final @Nullable Fingerprint earlier;
  private final BigDecimal instantNow;
  private final BigDecimal localNow;
  private long count;
  private boolean changed;
  private @Nullable Object farAhead;

  /**
   * Prepares a read.
   *
   * @param knownBy the columns that identify a row now
   * @param now rows after it are delivered, but do not raise the watermark
   */
  Sieve(
      Selection selection,
      Bookmark bookmark,
      List<String> knownBy,
      ZonedDateTime now,
      long countBefore) {
    count = countBefore;
    this.selection = selection;
    this.bookmark = bookmark;
    delivered = bookmark.window().checklist();
    current = new Fingerprint(indexes(knownBy));
    int[] before = indexes(bookmark.knownBy());
    boolean translates =
        before.length > 0
            && !bookmark.knownBy().equals(knownBy)
            && Arrays.stream(before).allMatch(index -> index >= 0);
    earlier = translates ? new Fingerprint(before) : null;
    bookmark.knowBy(knownBy);
    instantNow = Points.of(now.toOffsetDateTime());
    localNow = Points.of(now.toLocalDateTime());
  }

  private int[] indexes(List<String> columns) {
    return columns.stream().mapToInt(selection::find).toArray();
  }

  boolean isNew(Object[] row, Object value, BigDecimal point) {
    BigDecimal now = value instanceof OffsetDateTime ? instantNow : localNow;
    boolean future = !(value instanceof Number) && point.compareTo(now) > 0;
    if (!future) {
      changed |= bookmark.reach(value, point);
    }
    long hash = current.of(row);
    boolean isNew = !delivered.tickOff(earlier == null ? hash : earlier.of(row));
    if (isNew || earlier != null) {
      bookmark.remember(point, hash);
      changed = true;
    }
    if (isNew && future && point.subtract(now).compareTo(SKEW_SECONDS) > 0) {
      farAhead = value;
    }
    count += isNew ? 1 : 0;
    return isNew;
  }

  /** How many rows were new, those of earlier pages included. */
  long count() {
    return count;
  }

  /** Whether the bookmark has to be stored again. */
  boolean hasChangedBookmark() {
    return changed;
  }

  /** A new row's time that lies well in the future, if there was one. */
  @Nullable Object farAhead() {
    return farAhead;
  }
}
