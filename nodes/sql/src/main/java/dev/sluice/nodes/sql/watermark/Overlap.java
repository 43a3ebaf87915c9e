package dev.sluice.nodes.sql.watermark;

import dev.sluice.api.FlowException;
import dev.sluice.api.option.OptionException;
import dev.sluice.api.value.Durations;
import dev.sluice.api.value.Values;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.temporal.Temporal;
import java.time.zone.ZoneOffsetTransition;
import java.util.Objects;
import java.util.regex.Pattern;

/** How far below the watermark rows are read again. */
final class Overlap {

  private static final Overlap OF_TIMES = new Overlap(BigDecimal.valueOf(60), true);
  private static final Overlap OF_NUMBERS = new Overlap(BigDecimal.valueOf(1000), false);
  private static final Pattern NUMBER = Pattern.compile("\\d{1,30}(\\.\\d{1,30})?");

  private final BigDecimal amount;
  private final boolean inSeconds;

  private Overlap(BigDecimal amount, boolean inSeconds) {
    this.amount = amount;
    this.inSeconds = inSeconds;
  }

  static Overlap fromOption(Object option) {
    String text = Values.text(option).strip();
    Duration duration = Durations.parse(text);
    if (duration != null) {
      return new Overlap(BigDecimal.valueOf(duration.toMillis(), 3), true);
    }
    if (!NUMBER.matcher(text).matches()) {
      throw new OptionException(
          "Expected a duration such as 5m, or a number such as 1000, but found "
              + Values.describe(option)
              + ".");
    }
    return new Overlap(new BigDecimal(text), false);
  }

  /** The lowest {@linkplain Points point} that a late row may have. */
  static BigDecimal below(Object highest, Watermark options, ZoneId zone) {
    boolean isTime = highest instanceof Temporal;
    Overlap overlap = Objects.requireNonNullElse(options.overlap(), isTime ? OF_TIMES : OF_NUMBERS);
    if (overlap.inSeconds != isTime && overlap.amount.signum() != 0) {
      String remedy =
          isTime
              ? "times, so overlap is a duration such as 5m."
              : "numbers, so overlap is a number such as 1000.";
      throw new FlowException("The column \"" + options.column() + "\" holds " + remedy);
    }
    if (highest instanceof LocalDateTime local) {
      return overlap.belowLocal(local, zone);
    }
    BigDecimal point = Points.of(highest).subtract(overlap.amount);
    // A row that is late at midnight has the day before.
    return highest instanceof LocalDate ? Points.of(Points.time(point).toLocalDate()) : point;
  }

  private BigDecimal belowLocal(LocalDateTime highest, ZoneId zone) {
    // Once the clocks have gone back, new rows have local times from that hour's start again.
    ZoneOffsetTransition change = zone.getRules().getTransition(highest);
    LocalDateTime from = change != null && change.isOverlap() ? change.getDateTimeAfter() : highest;
    // Once they have gone forward, a row that is a second late may have a time an hour before.
    Duration span = Duration.ofMillis(amount.movePointRight(3).longValue());
    LocalDateTime earlier = highest.atZone(zone).minus(span).toLocalDateTime();
    return Points.of(from).subtract(amount).min(Points.of(earlier));
  }
}
