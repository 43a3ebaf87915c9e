package dev.sluice.jdbc.load;

import dev.sluice.jdbc.HeldWork;
import dev.sluice.jdbc.Session;
import java.sql.SQLException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Sends rows as the bytes that a bulk command reads. */
abstract class StreamTransport implements Transport, HeldWork.Command {
  private static final long FULL_WEIGHT = 8 << 20;

  private final RowEncoder encoder;

  StreamTransport(RowEncoder encoder) {
    this.encoder = encoder;
  }

  @Override
  public final long fullWeight() {
    return FULL_WEIGHT;
  }

  @Override
  public final Parcel newParcel() {
    return new Encoded();
  }

  private final class Encoded implements CellParcel {
    private final Bytes bytes = new Bytes();
    private int[] starts = new int[16];
    private int count;

    @Override
    public void beginRow(int width) {
      bytes.cutTo(starts[count]);
      encoder.beginRow(width, bytes);
    }

    @Override
    public void put(int column, @Nullable Object value) {
      encoder.put(column, value, bytes);
    }

    @Override
    public void putPlain(int column, PlainCell cell) {
      encoder.putPlain(column, cell, bytes);
    }

    @Override
    public void endRow() {
      encoder.endRow(bytes);
      if (++count == starts.length) {
        starts = Arrays.copyOf(starts, count * 2);
      }
      starts[count] = bytes.size();
    }

    @Override
    public void send(int from, int to) throws SQLException {
      StreamTransport.this.send(bytes.array(), starts[from], starts[to]);
    }

    @Override
    public boolean holdIn(Session session) {
      return count > 0 && session.hold(StreamTransport.this, bytes.array(), starts[count]);
    }

    @Override
    public void clear() {
      count = 0;
    }
  }
}
