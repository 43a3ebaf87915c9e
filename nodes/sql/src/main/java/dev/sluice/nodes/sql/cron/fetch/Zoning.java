package dev.sluice.nodes.sql.cron.fetch;

import dev.sluice.api.rows.ColumnType;
import dev.sluice.jdbc.Dialect;
import dev.sluice.jdbc.DuckDbDialect;
import dev.sluice.jdbc.Mapping;
import dev.sluice.jdbc.MariaDbDialect;
import dev.sluice.jdbc.PostgresDialect;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Makes a session take timestamps without a zone as the project's, so that a time compares rightly
 * both with such columns and with those that hold an instant.
 */
public final class Zoning {
  /** MariaDB takes no offset beyond this. */
  private static final int LARGEST_OFFSET_SECONDS = 13 * 3600;

  private final Dialect dialect;
  private final ZoneId zone;

  /** MariaDB knows zones by name only where its tables of them were loaded. */
  private final ZoneOffset mariaDbOffset;

  public Zoning(Dialect dialect, Clock clock) {
    this.dialect = dialect;
    this.zone = clock.getZone().normalized();
    int seconds = zone.getRules().getOffset(clock.instant()).getTotalSeconds();
    this.mariaDbOffset = ZoneOffset.ofTotalSeconds(Math.min(seconds, LARGEST_OFFSET_SECONDS));
  }

  public ZoneId zone() {
    return zone;
  }

  /** The statement that sets the session's zone, if one is needed. */
  public Optional<String> enter() {
    return isUtc() ? Optional.empty() : setting(zone, mariaDbOffset);
  }

  /** The statement that returns to UTC, in which all other steps work. */
  public Optional<String> leave() {
    return isUtc() ? Optional.empty() : setting(ZoneId.of("UTC"), ZoneOffset.UTC);
  }

  private Optional<String> setting(ZoneId named, ZoneOffset offset) {
    if (dialect instanceof MariaDbDialect) {
      return Optional.of("set time_zone = '" + offset.getId().replace("Z", "+00:00") + "'");
    }
    if (dialect instanceof PostgresDialect) {
      // As plain text, an offset would count westwards.
      String value = named instanceof ZoneOffset ? "interval '%s' hour to minute" : "'%s'";
      return Optional.of("set local time zone " + value.formatted(named.getId()));
    }
    return dialect instanceof DuckDbDialect
        ? Optional.of("set TimeZone = '" + named.getId().replaceFirst("^[+-]", "GMT$0") + "'")
        : Optional.empty();
  }

  private boolean isUtc() {
    return zone.equals(ZoneOffset.UTC);
  }

  /** An instant as a value to bind. */
  public Object bindable(Instant instant) {
    boolean knowsZone = dialect instanceof PostgresDialect || dialect instanceof DuckDbDialect;
    return knowsZone
        ? OffsetDateTime.ofInstant(instant, zone)
        : LocalDateTime.ofInstant(instant, zone);
  }

  /**
   * Like {@link #bindable}. After the clocks have changed, MariaDB's DATETIME and TIMESTAMP columns
   * spell an earlier instant differently, and only the lower spelling loses rows of neither.
   */
  public Object lowerBound(Instant instant) {
    boolean sessionIsBehind =
        mariaDbOffset.getTotalSeconds() < zone.getRules().getOffset(instant).getTotalSeconds();
    return dialect instanceof MariaDbDialect && sessionIsBehind
        ? LocalDateTime.ofInstant(instant, mariaDbOffset)
        : bindable(instant);
  }

  /** A value that was read from this session, as one to bind. */
  @Nullable Object echo(@Nullable Object value) {
    return dialect instanceof MariaDbDialect && value instanceof OffsetDateTime stamp
        ? stamp.toLocalDateTime()
        : value;
  }

  /**
   * MariaDB spells a TIMESTAMP in the session's offset, which need not be the zone's on that day.
   */
  Mapping adjust(Mapping mapping, ResultSetMetaData result, int column) throws SQLException {
    if (isUtc()
        || !(dialect instanceof MariaDbDialect)
        || !result.getColumnTypeName(column).equalsIgnoreCase("timestamp")) {
      return mapping;
    }
    return new Mapping(
        ColumnType.of(ColumnType.Kind.TIMESTAMP_WITH_ZONE),
        (rows, index) -> {
          Object value = mapping.reader().read(rows, index);
          return value instanceof LocalDateTime stamp ? stamp.atOffset(mariaDbOffset) : value;
        });
  }
}
