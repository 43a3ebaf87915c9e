package dev.sluice.nodes.control.schedule;

import dev.sluice.expressions.Timetable;
import java.time.Duration;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.util.Locale;
import java.util.Optional;

/** The multiples of a period since 1970, so that no restart shifts or delays them. */
record Beat(Duration period) implements Timetable {

  @Override
  public Optional<ZonedDateTime> next(ZonedDateTime after) {
    long beats = Math.floorDiv(after.toInstant().toEpochMilli(), period.toMillis()) + 1;
    return Optional.of(Instant.ofEpochMilli(beats * period.toMillis()).atZone(after.getZone()));
  }

  @Override
  public String toString() {
    return "every " + period.toString().substring("PT".length()).toLowerCase(Locale.ROOT);
  }
}
