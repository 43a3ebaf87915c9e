package dev.sluice.api.value;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.api.rows.ColumnType;
import dev.sluice.api.rows.ColumnType.Kind;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.function.Supplier;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import net.jqwik.api.constraints.StringLength;

/** The parsers that are written by hand agree with the JDK's. */
class ConverterPropertiesTest {
  @Property(seed = "1")
  void integers(@ForAll long number) {
    assertThat(convert(Kind.INTEGER, Long.toString(number))).isEqualTo(number);
  }

  @Property(seed = "2")
  void decimals(@ForAll long unscaled, @ForAll @IntRange(max = 20) int scale) {
    BigDecimal decimal = BigDecimal.valueOf(unscaled, scale);
    assertThat(convert(Kind.DECIMAL, decimal.toPlainString())).isEqualTo(decimal);
  }

  @Property(seed = "3", tries = 2000)
  void textThatLooksLikeNumbers(
      @ForAll @StringLength(min = 1, max = 6) @Chars({'0', '1', '9', '.', '-', '+', '/', ':'})
          String text) {
    assertThat(convert(Kind.DECIMAL, text)).isEqualTo(orNull(() -> new BigDecimal(text)));
  }

  @Property(seed = "4")
  void doubles(@ForAll long bits) {
    double real = Double.longBitsToDouble(bits * 0x9E3779B97F4A7C15L);
    assertThat(convert(Kind.FLOAT, Double.toString(real))).isEqualTo(real);
  }

  @Property(seed = "5")
  void timestamps(
      @ForAll @LongRange(min = -99_000_000_000L, max = 999_000_000_000L) long second,
      @ForAll @IntRange(max = 999_999_999) int nanos,
      @ForAll @IntRange(min = -64_800, max = 64_800) int offset) {
    OffsetDateTime stamp =
        Instant.ofEpochSecond(second, nanos).atOffset(ZoneOffset.ofTotalSeconds(offset));
    assertThat(convert(Kind.TIMESTAMP_WITH_ZONE, stamp.toString())).isEqualTo(stamp);
    assertThat(convert(Kind.TIMESTAMP, Times.text(stamp.toLocalDateTime(), ' ')))
        .isEqualTo(stamp.toLocalDateTime());
    assertThat(convert(Kind.DATE, stamp.toLocalDate().toString())).isEqualTo(stamp.toLocalDate());
    assertThat(convert(Kind.TIME, stamp.toLocalTime().toString())).isEqualTo(stamp.toLocalTime());
  }

  @Property(seed = "6", tries = 1000)
  void timestampsWithOneWrongCharacter(
      @ForAll @IntRange(max = 21) int index, @ForAll @IntRange(min = '!', max = 'Z') int wrong) {
    StringBuilder text = new StringBuilder("2028-02-29T23:59:50.25");
    text.setCharAt(index, (char) wrong);
    assertThat(convert(Kind.TIMESTAMP, text.toString()))
        .isEqualTo(orNull(() -> LocalDateTime.parse(text)));
  }

  private static Object convert(Kind kind, String text) {
    return orNull(() -> Converter.to(ColumnType.of(kind)).convert(text));
  }

  private static Object orNull(Supplier<Object> parser) {
    try {
      return parser.get();
    } catch (Misfit | NumberFormatException | DateTimeException e) {
      return null;
    }
  }
}
