package dev.sluice.nodes.print.store;

import dev.sluice.api.value.Values;
import java.io.ByteArrayOutputStream;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.text.Normalizer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Spells values as bytes that sort as people expect: nothing first, then numbers, dates and text.
 * Text that is a number sorts as one; other text ignores case and accents, except in a tie. Only
 * equal values give equal bytes, so {@code "007"} is not {@code "7"}.
 */
public final class SortKey {
  private static final Pattern NUMBER = Pattern.compile("-?\\d{1,100}(\\.\\d{1,100})?");
  private static final Pattern ACCENTS = Pattern.compile("\\p{M}+");

  private enum Rank {
    NOTHING,
    NEGATIVE,
    ZERO,
    POSITIVE,
    MOMENT,
    TEXT
  }

  private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();

  /** All ones while the order is reversed. */
  private int mask;

  public SortKey add(@Nullable Object value) {
    if (value == null) {
      writeRank(Rank.NOTHING);
    } else if (value instanceof Number number
        && !(value instanceof Double real && !Double.isFinite(real))) {
      writeNumber(Values.decimal(number));
      writeText("");
    } else if (value instanceof LocalDate date) {
      writeMoment(date.atStartOfDay().toInstant(ZoneOffset.UTC));
    } else if (value instanceof LocalDateTime stamp) {
      writeMoment(stamp.toInstant(ZoneOffset.UTC));
    } else if (value instanceof OffsetDateTime stamp) {
      writeMoment(stamp.toInstant());
    } else {
      addText(Normalizer.normalize(Values.text(value), Normalizer.Form.NFD));
    }
    return this;
  }

  public SortKey addDescending(@Nullable Object value) {
    mask = ~mask;
    add(value);
    mask = ~mask;
    return this;
  }

  /** To be compared as unsigned bytes. */
  public byte[] toBytes() {
    return bytes.toByteArray();
  }

  private void addText(String text) {
    if (NUMBER.matcher(text).matches()) {
      writeNumber(new BigDecimal(text));
    } else {
      writeRank(Rank.TEXT);
      writeText(ACCENTS.matcher(text).replaceAll("").toLowerCase(Locale.ROOT));
    }
    writeText(text);
  }

  /** The magnitude decides, and then the digits. Both count backwards below zero. */
  private void writeNumber(BigDecimal number) {
    if (number.signum() == 0) {
      writeRank(Rank.ZERO);
      return;
    }
    writeRank(number.signum() < 0 ? Rank.NEGATIVE : Rank.POSITIVE);
    int outer = mask;
    mask = number.signum() < 0 ? ~mask : mask;
    BigDecimal shortest = number.abs().stripTrailingZeros();
    writeLong((long) shortest.precision() - shortest.scale());
    writeText(shortest.unscaledValue().toString());
    mask = outer;
  }

  private void writeMoment(Instant moment) {
    writeRank(Rank.MOMENT);
    writeLong(moment.getEpochSecond());
    writeLong(moment.getNano());
  }

  /** Ends with a zero, which is below every byte of the text. UTF-8 leaves room for that shift. */
  private void writeText(String text) {
    for (byte next : text.getBytes(StandardCharsets.UTF_8)) {
      write(next + 1);
    }
    write(0);
  }

  private void writeLong(long value) {
    for (int shift = Long.SIZE - Byte.SIZE; shift >= 0; shift -= Byte.SIZE) {
      write((int) ((value ^ Long.MIN_VALUE) >>> shift));
    }
  }

  @SuppressWarnings("EnumOrdinal") // The ranks are declared in their order.
  private void writeRank(Rank rank) {
    write(rank.ordinal());
  }

  private void write(int next) {
    bytes.write(next ^ mask);
  }
}
