package dev.sluice.nodes.sql.watermark;

import com.dynatrace.hash4j.hashing.HashStream64;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.sluice.api.value.Values;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/** Hashes some columns of rows. The hashes are stored, so the method must never change. */
final class Fingerprint {

  private final HashStream64 hash = Hashing.komihash5_0().hashStream();
  private final int[] indexes;

  Fingerprint(int[] indexes) {
    this.indexes = indexes;
  }

  long of(Object[] row) {
    hash.reset();
    for (int index : indexes) {
      put(row[index]);
    }
    return hash.getAsLong();
  }

  private void put(@Nullable Object value) {
    if (value == null) {
      hash.putChar('0');
    } else if (value instanceof Long number) {
      hash.putChar('n').putLong(number);
    } else if (value instanceof byte[] bytes) {
      hash.putChar('b').putByteArray(bytes);
    } else if (value instanceof OffsetDateTime stamp) {
      putTime(stamp.toInstant());
    } else if (value instanceof LocalDateTime stamp) {
      putTime(stamp.toInstant(ZoneOffset.UTC));
    } else {
      hash.putChar('s').putString(Values.text(value));
    }
  }

  private void putTime(Instant time) {
    hash.putChar('t').putLong(time.getEpochSecond()).putInt(time.getNano());
  }
}
