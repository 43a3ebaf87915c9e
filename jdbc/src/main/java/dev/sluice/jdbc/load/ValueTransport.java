package dev.sluice.jdbc.load;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Sends rows through a driver that takes them value by value. */
abstract class ValueTransport implements Transport {
  /** These rows stay objects until they are sent, so a small parcel spares the collector. */
  private static final long FULL_WEIGHT = 1 << 20;

  abstract void send(List<Object[]> rows) throws SQLException;

  @Override
  public final long fullWeight() {
    return FULL_WEIGHT;
  }

  @Override
  public final Parcel newParcel() {
    return new Held();
  }

  private final class Held implements Parcel {
    private final List<Object[]> rows = new ArrayList<>();
    private Object[] row = {};

    @Override
    public void beginRow(int width) {
      row = new Object[width];
    }

    @Override
    public void put(int column, @Nullable Object value) {
      row[column] = value;
    }

    @Override
    public void endRow() {
      rows.add(row);
    }

    @Override
    public void send(int from, int to) throws SQLException {
      ValueTransport.this.send(rows.subList(from, to));
    }

    @Override
    public void clear() {
      rows.clear();
    }
  }
}
