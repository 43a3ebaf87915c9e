package dev.sluice.nodes.sql.cron.config;

import dev.sluice.api.rows.ColumnType;
import dev.sluice.api.rows.ColumnType.Kind;
import dev.sluice.api.value.Converter;
import dev.sluice.api.value.Times;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.temporal.Temporal;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The type that a placeholder's letter gives its value. */
public enum ValueType {
  TEXT('s', ColumnType.TEXT),
  INTEGER('i', ColumnType.of(Kind.INTEGER, Integer.SIZE, ColumnType.OPEN)),
  LONG('l', ColumnType.of(Kind.INTEGER, Long.SIZE, ColumnType.OPEN)),
  FLOAT('f', ColumnType.of(Kind.FLOAT, Double.SIZE, ColumnType.OPEN)),
  DECIMAL('r', ColumnType.of(Kind.DECIMAL)),
  BOOLEAN('b', ColumnType.of(Kind.BOOLEAN)),
  DATE('d', ColumnType.of(Kind.DATE)),
  TIMESTAMP('t', ColumnType.of(Kind.TIMESTAMP)),
  BYTES('x', ColumnType.of(Kind.BYTES));

  private static final Converter ZONED = Converter.to(ColumnType.of(Kind.TIMESTAMP_WITH_ZONE));
  private static final Pattern ENDS_IN_ZONE = Pattern.compile(":\\d\\d[\\d.]*+ ?(Z|[+-][\\d:]++)$");

  private final char letter;

  @SuppressWarnings("ImmutableEnumChecker") // A converter has no state.
  private final Converter converter;

  ValueType(char letter, ColumnType type) {
    this.letter = letter;
    this.converter = Converter.to(type);
  }

  static Optional<ValueType> of(String letter) {
    return Stream.of(values()).filter(type -> letter.equals("" + type.letter)).findFirst();
  }

  /** The letters and what they mean, for an error. */
  static String choices() {
    return Stream.of(values())
        .map(type -> type.letter + " (" + type.name().toLowerCase(Locale.ROOT) + ")")
        .collect(Collectors.joining(", "));
  }

  /** The type that takes any value of a column. */
  public static ValueType holding(ColumnType column) {
    return switch (column.kind()) {
      case INTEGER -> column.size() > 0 && column.size() <= Integer.SIZE ? INTEGER : LONG;
      case DECIMAL -> DECIMAL;
      case FLOAT -> FLOAT;
      case BOOLEAN -> BOOLEAN;
      case DATE -> DATE;
      case TIMESTAMP, TIMESTAMP_WITH_ZONE -> TIMESTAMP;
      case BYTES -> BYTES;
      case UNTYPED, ANY, TEXT, TIME, JSON, OTHER -> TEXT;
    };
  }

  public char letter() {
    return letter;
  }

  /**
   * The value as this type. A timestamp keeps its zone, if it has one, and as a date loses its
   * time.
   *
   * @throws Misfit if it does not fit
   */
  public @Nullable Object convert(@Nullable Object value) {
    if (value instanceof LocalDateTime || value instanceof OffsetDateTime) {
      return switch (this) {
        case TIMESTAMP -> value;
        case DATE -> LocalDate.from((Temporal) value);
        default -> converter.convert(Times.text((Temporal) value, ' '));
      };
    }
    if (this == TIMESTAMP && value instanceof String text && ENDS_IN_ZONE.matcher(text).find()) {
      return ZONED.convert(text);
    }
    return converter.convert(value);
  }

  /**
   * The instant that a value spells, or null for null.
   *
   * @param zone that of a value without one
   * @throws Misfit if it is no time
   */
  public static @Nullable Instant instant(@Nullable Object value, ZoneId zone) {
    Object stamp = TIMESTAMP.convert(value);
    if (stamp instanceof LocalDateTime local) {
      return local.atZone(zone).toInstant();
    }
    return stamp instanceof OffsetDateTime zoned ? zoned.toInstant() : null;
  }
}
