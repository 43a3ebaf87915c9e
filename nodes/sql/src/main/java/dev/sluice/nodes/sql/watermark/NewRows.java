package dev.sluice.nodes.sql.watermark;

import dev.sluice.api.rows.Batch;
import dev.sluice.api.rows.Column;
import dev.sluice.api.rows.RowSource;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows between two limits that have not been delivered before. */
final class NewRows implements RowSource {

  private final Selection selection;
  private final Sieve sieve;
  private final @Nullable Floor floor;
  private final @Nullable BigDecimal ceiling;
  private final Runnable onDelivery;
  private final RowSource candidates;
  private volatile boolean ended;

  NewRows(
      Selection selection,
      Sieve sieve,
      @Nullable Floor floor,
      @Nullable BigDecimal ceiling,
      Runnable onDelivery) {
    this.selection = selection;
    this.sieve = sieve;
    this.floor = floor;
    this.ceiling = ceiling;
    this.onDelivery = onDelivery;
    candidates = selection.between(floor, ceiling);
  }

  @Override
  public List<Column> columns() {
    return candidates.columns();
  }

  @Override
  public @Nullable Batch next() {
    for (Batch batch = candidates.next(); batch != null; batch = candidates.next()) {
      Batch fresh = sift(batch);
      if (fresh != null) {
        return fresh;
      }
    }
    ended = true;
    return null;
  }

  private @Nullable Batch sift(Batch batch) {
    Batch.Builder fresh = new Batch.Builder(null);
    for (int i = 0; i < batch.size(); i++) {
      Object[] row = batch.row(i);
      Object value = selection.valueIn(row);
      BigDecimal point = Points.of(value);
      if (isWithinLimits(point) && sieve.isNew(row, value, point)) {
        fresh.add(row, sieve.count());
      }
    }
    return fresh.build();
  }

  private boolean isWithinLimits(BigDecimal point) {
    return (floor == null || floor.admits(point))
        && (ceiling == null || point.compareTo(ceiling) <= 0);
  }

  @Override
  public void delivered() {
    if (ended) {
      onDelivery.run();
    }
  }

  @Override
  public void close() {
    candidates.close();
  }
}
