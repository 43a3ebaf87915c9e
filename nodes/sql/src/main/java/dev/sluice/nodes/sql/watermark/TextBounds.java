package dev.sluice.nodes.sql.watermark;

import dev.sluice.api.value.Times;
import dev.sluice.jdbc.BoundSql;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Limits on times that SQLite holds and compares as text. Within a day, all those written with a
 * blank come before those with a T, so a limit is two ranges. A zone moves a time's text by hours.
 *
 * @param sample the spelling of one of the column's values
 * @param zoned whether its values have zones
 */
record TextBounds(String column, String sample, boolean zoned) implements Bounds {

  private static final Duration MOST_BEHIND = Duration.ofHours(12);
  private static final Duration MOST_AHEAD = Duration.ofHours(14);
  private static final Pattern ZERO_FIELDS = Pattern.compile("[0:. ]+$");

  /** These sort around every date, and SQLite cannot take them for numbers. */
  private static final String FIRST = "0-";

  private static final String LAST = "\uffff";

  /** The texts from one up to, but not including, the other. */
  private record Range(String from, String to) {
    Range within(Range other) {
      return new Range(
          Collections.max(List.of(from, other.from)), Collections.min(List.of(to, other.to)));
    }
  }

  @Override
  public BoundSql between(@Nullable Floor floor, @Nullable BigDecimal ceiling) {
    if (floor == null && ceiling == null) {
      return new BoundSql().text(" order by " + column);
    }
    List<Range> ranges =
        above(floor).stream()
            .flatMap(above -> below(ceiling).stream().map(above::within))
            .filter(range -> range.from.compareTo(range.to) < 0)
            .toList();
    // SQLite takes an index for an "or" only if that serves every term.
    BoundSql sql = new BoundSql().text(ranges.isEmpty() ? " where (1 = 0" : " where (");
    for (int i = 0; i < ranges.size(); i++) {
      sql.text(i == 0 ? "" : " or ");
      sql.text(column + " >= ").value(ranges.get(i).from);
      sql.text(" and " + column + " < ").value(ranges.get(i).to);
    }
    sql.text(")");
    if (zoned) {
      narrow(sql, floor, ceiling);
    }
    // Without the plus SQLite may walk the whole index to save itself the sort.
    return sql.text(" order by +" + column);
  }

  private List<Range> above(@Nullable Floor floor) {
    if (floor == null) {
      return List.of(new Range(FIRST, LAST));
    }
    LocalDateTime time = Points.time(floor.point()).minus(zoned ? MOST_BEHIND : Duration.ZERO);
    return List.of(
        new Range(shortest(time, ' '), time.toLocalDate() + "T"),
        new Range(shortest(time, 'T'), LAST));
  }

  private List<Range> below(@Nullable BigDecimal ceiling) {
    if (ceiling == null) {
      return List.of(new Range(FIRST, LAST));
    }
    LocalDateTime time = nextSecond(ceiling).plus(zoned ? MOST_AHEAD : Duration.ZERO);
    return List.of(
        new Range(FIRST, Times.text(time, ' ')),
        new Range(time.toLocalDate() + "T", Times.text(time, 'T')));
  }

  /** Keeps the hours of slack from being fetched. SQLite's functions go by whole seconds. */
  private void narrow(BoundSql sql, @Nullable Floor floor, @Nullable BigDecimal ceiling) {
    long from = floor == null ? Long.MIN_VALUE : floor.point().longValue() - 1;
    long to = ceiling == null ? Long.MAX_VALUE : ceiling.longValue() + 1;
    sql.text(" and coalesce(unixepoch(" + column + ") between ")
        .value(from)
        .text(" and ")
        .value(to)
        .text(", 1)");
  }

  /** No spelling of the time sorts before this one, whatever fields it leaves out. */
  private static String shortest(LocalDateTime time, char between) {
    return ZERO_FIELDS.matcher(Times.text(time, between)).replaceFirst("");
  }

  private static LocalDateTime nextSecond(BigDecimal point) {
    return Points.time(point).withNano(0).plusSeconds(1);
  }

  @Override
  public BoundSql beyond(@Nullable BigDecimal point) {
    String from = FIRST;
    if (point != null) {
      int offset =
          Points.usable(sample) instanceof OffsetDateTime stamp
              ? stamp.getOffset().getTotalSeconds()
              : 0;
      from = Times.text(nextSecond(point).plusSeconds(offset), sample.contains("T") ? 'T' : ' ');
    }
    return new BoundSql().text(" where " + column + " >= ").value(from).text(" order by " + column);
  }

  /** Numbers sort before all text. */
  @Override
  public String unusable() {
    return column + " is null or " + column + " < '" + FIRST + "'";
  }
}
