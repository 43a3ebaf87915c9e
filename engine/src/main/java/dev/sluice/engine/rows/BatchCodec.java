package dev.sluice.engine.rows;

import dev.sluice.api.rows.Batch;
import dev.sluice.api.value.ValueCodec;
import java.nio.ByteBuffer;
import java.util.Objects;

/** Turns a batch into bytes and back, exactly. */
final class BatchCodec {
  private final ValueCodec values = new ValueCodec();

  /** The bytes, valid until the next call. */
  ByteBuffer encode(Batch batch) {
    values.write(batch.source());
    values.reserve(2 * Integer.BYTES).putInt(batch.size()).putInt(batch.row(0).length);
    for (int i = 0; i < batch.size(); i++) {
      values.reserve(Long.BYTES).putLong(batch.line(i));
      for (Object cell : batch.row(i)) {
        values.write(cell);
      }
    }
    return values.take();
  }

  static Batch decode(ByteBuffer in) {
    Batch.Builder batch = new Batch.Builder((String) ValueCodec.read(in));
    int rows = in.getInt();
    int width = in.getInt();
    for (int i = 0; i < rows; i++) {
      long line = in.getLong();
      Object[] row = new Object[width];
      for (int column = 0; column < width; column++) {
        row[column] = ValueCodec.read(in);
      }
      batch.add(row, line);
    }
    return Objects.requireNonNull(batch.build());
  }
}
