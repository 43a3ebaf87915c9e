package dev.sluice.nodes.sql.cron;

import dev.sluice.api.FlowException;
import dev.sluice.api.LogLevel;
import dev.sluice.api.Scope;
import dev.sluice.api.progress.Position;
import dev.sluice.api.progress.Positions;
import dev.sluice.api.value.Misfit;
import dev.sluice.jdbc.Connections;
import dev.sluice.nodes.sql.cron.config.ValueType;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;

/** The start of a config's last successful run, which {@code @0} stands for. */
final class LastRun {
  private static final String KIND = "last run";
  private static final Duration LONG_HELD_BACK = Duration.ofMinutes(10);

  /** How far the position stays before the second in which a run began. */
  static final Duration MARGIN = Duration.ofMillis(1);

  private final Position position;
  private final Scope scope;

  /**
   * Waits while another run has the position.
   *
   * @param config the file's name, so that editing its selects keeps the position
   */
  LastRun(String config, String connection, Map<String, Object> variables, Scope scope) {
    String address = scope.service(Connections.class).address(connection);
    this.position = scope.service(Positions.class).claim(KIND, config, List.of(address, variables));
    this.scope = scope;
  }

  /** Ignores the moves of this run, so that a loop reads alike each time. */
  Instant time() {
    try {
      Instant stored = ValueType.instant(position.stored(), scope.clock().getZone());
      return stored == null ? Instant.EPOCH : stored;
    } catch (Misfit misfit) {
      throw new FlowException(
          "The stored last run is no time: " + misfit.getMessage() + ". Set it with sluice state.");
    }
  }

  /** Works out where the next run goes on, and returns what moves the position there. */
  Runnable prepareMove(Moment start) {
    Instant settled = start.settledUntil();
    if (start.blindSpot() != null) {
      scope.log(
          LogLevel.WARN,
          "The database hides open transactions, so the next run may miss rows that they commit. "
              + start.blindSpot());
    }
    if (settled.plus(LONG_HELD_BACK).isBefore(start.now())) {
      scope.log(
          LogLevel.WARN,
          "A transaction has been writing since %s. Until it ends, each run reads from that time on."
              .formatted(settled));
    }
    // A column without fractions dates later rows back to this second's start, which > must
    // include.
    Instant next = settled.truncatedTo(ChronoUnit.SECONDS).minus(MARGIN);
    Clock clock = scope.clock();
    boolean frozen = clock.equals(Clock.fixed(clock.instant(), clock.getZone()));
    if (frozen && clock.instant().isBefore(next)) {
      next = clock.instant();
    }
    OffsetDateTime value = next.truncatedTo(ChronoUnit.MICROS).atOffset(ZoneOffset.UTC);
    return () -> position.moveTo(value);
  }
}
