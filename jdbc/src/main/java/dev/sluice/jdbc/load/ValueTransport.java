package dev.sluice.jdbc.load;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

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

    @Override
    public void add(Object[] values) {
      rows.add(values);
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
